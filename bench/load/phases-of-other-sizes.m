// Each phase frees all that it made.
#define SURVIVOR_INTERVAL 0
#include "../phases.h"
