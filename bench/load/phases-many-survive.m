// Each phase leaves one object in 20 behind, so that no page is ever empty.
#define SURVIVOR_INTERVAL 20
#include "../phases.h"
