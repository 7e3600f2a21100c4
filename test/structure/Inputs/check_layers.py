"""usage: check_layers.py ROOT    Prints each include that goes against the order of the layers."""

import re
import sys
from pathlib import Path

RUNTIME_LAYERS = "include base abi fast heap model dispatch object language load root".split()
PLUGIN_STAGES = ["Rewrite", "Inline", "Link"]


def includes(root, folder):
    for file in sorted((root / folder).rglob("*.*")):
        for target in re.findall(r'^\s*#\s*(?:include|import)\s*"(.+?)"', file.read_text(), re.M):
            yield file.relative_to(root), target


def violations(root):
    for file, target in includes(root, "runtime"):
        allowed = RUNTIME_LAYERS[: RUNTIME_LAYERS.index(file.parts[1]) + 1]
        if "/" in target and target.split("/")[0] not in allowed:
            yield file, target
    for stage in PLUGIN_STAGES:
        for file, target in includes(root, f"plugin/{stage}"):
            if target.split("/")[0] in {"..", *PLUGIN_STAGES} - {stage}:
                yield file, target


found = [f"{file} must not include {target}" for file, target in violations(Path(sys.argv[1]))]
sys.exit("\n".join(found) or None)
