"""Random statements, one topic to a module. Importing a module adds its kinds to KINDS."""
from . import (basics, boxes, changes, control, lifetimes, threads, values,  # noqa: F401
               values_observed)
