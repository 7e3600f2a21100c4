// What the C++ twins share. Each does the work of the program of its name and prints its checksum.
#pragma once
#include <chrono>
#include <cstdio>
#include <thread>
#include <unistd.h>

// The sequence of ../harness.h.
inline long random_below(long limit) {
  static unsigned long state = 1;
  state = state * 6364136223846793005UL + 1442695040888963407UL;
  return (long)((state >> 33) * (unsigned long)limit >> 31);
}

// Prints "CHECKSUM SECONDS". An idle thread keeps single-thread shortcuts from counting.
inline int measure(long (*workload)(long), long size) {
  std::thread(pause).detach();
  auto start = std::chrono::steady_clock::now();
  long checksum = workload(size);
  std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  std::printf("%ld %.6f\n", checksum, elapsed.count());
  return 0;
}
