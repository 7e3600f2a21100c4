// Code that the optimiser leaves alone, so that its budget has room for every send in a test.
#pragma once

#define TIMES_8(code) code code code code code code code code

static volatile int ballast;

__attribute__((used, optnone, noinline)) static void add_ballast(void) {
  TIMES_8(TIMES_8(TIMES_8(ballast = ballast + ballast;)))
}
