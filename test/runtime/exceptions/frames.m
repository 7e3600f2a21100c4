// A handler gets its registers and stack back, whatever the frames between it and the throw.
// RUN: %check_program
// RUN: %cc -Os -fno-omit-frame-pointer %s -o %t.small && %run %t.small
// RUN: %if !sanitized-runtime %{ %cc -O2 -static-libgcc %s -o %t.own && %run %t.own %}
#include "Inputs/problems.h"

static volatile long seed = 3;
static volatile double real_seed = 0.5;
static int cleanups;

// Keeps more values alive across a call than there are registers that a call preserves.
#define ACROSS(salt, ...)                                                                          \
  do {                                                                                             \
    long a = seed + (salt), b = seed * a, c = seed * b, d = seed * c, e = seed * d, f = seed * e;  \
    long g = seed * f, h = seed * g, i = seed * h, j = seed * i;                                   \
    double x = real_seed + (salt), y = real_seed * x, z = real_seed * y;                           \
    __VA_ARGS__;                                                                                   \
    CHECK(a == seed + (salt) && b == seed * a && c == seed * b && d == seed * c && e == seed * d); \
    CHECK(f == seed * e && g == seed * f && h == seed * g && i == seed * h && j == seed * i);      \
    CHECK(x == real_seed + (salt) && y == real_seed * x && z == real_seed * y);                    \
  } while (0)

NOINLINE static void plain(int depth) {
  ACROSS(100 + depth, depth ? plain(depth - 1) : fail(@"thrown"));
}

NOINLINE static void variable_size(int depth) {
  char *buffer = __builtin_alloca(seed * 1000);
  __asm__ volatile("" : : "r"(buffer) : "memory");
  ACROSS(200, plain(depth));
}

NOINLINE static void over_aligned(int depth) {
  _Alignas(256) char buffer[100000];
  __asm__ volatile("" : : "r"(buffer) : "memory");
  ACROSS(300, variable_size(depth));
}

static void count_cleanup(const long *value) { cleanups += *value == seed; }

NOINLINE static void with_cleanup(int depth) {
  __attribute__((cleanup(count_cleanup))) long value = seed;
  ACROSS(400, depth ? with_cleanup(depth - 1) : plain(2));
}

NOINLINE void stack_arguments(long a, long b, long c, long d, long e, long f, long g, long h,
                              long i, long j) {
  plain((int)((a + b + c + d + e + f + g + h + i + j) % 2));
}

static int compare(const void *left, const void *right) {
  plain(1);
  return 0;
}

static void through_libc(void) { qsort((int[]){2, 1}, 2, sizeof(int), compare); }

int main(void) {
  // Often enough that a stack pointer which drifted would show.
  for (int round = 0; round < 100; round++) {
    ACROSS(1, CHECK_THROWS(@"thrown", @throw @"thrown"));
    ACROSS(2, CHECK_THROWS(@"thrown", plain(round)));
    ACROSS(3, CHECK_THROWS(@"thrown", over_aligned(1)));
    ACROSS(4, CHECK_THROWS(@"thrown", with_cleanup(2)));
    ACROSS(5, CHECK_THROWS(@"thrown", stack_arguments(a, b, c, d, e, f, g, h, i, j)));
    ACROSS(6, CHECK_THROWS(@"thrown", through_libc()));
  }
  CHECK_EQ(cleanups, 300);
  return 0;
}
