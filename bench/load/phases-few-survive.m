// Each phase leaves one object in 1,000 behind.
#define SURVIVOR_INTERVAL 1000
#include "../phases.h"
