// Zombies: freed objects whose class answers nothing, so that any send to one is reported.
#pragma once

#include "abi/metadata.h"

void object_become_zombie(id object);
