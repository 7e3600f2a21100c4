// What the C++ twins share. Each does the work of the program of its name and prints its checksum.
#pragma once
#include <chrono>
#include <cstdio>
#include <thread>
#include <unistd.h>

// Prints "CHECKSUM SECONDS". An idle thread keeps single-thread shortcuts from counting.
inline int measure(long (*workload)(long), long size) {
  std::thread(pause).detach();
  auto start = std::chrono::steady_clock::now();
  long checksum = workload(size);
  std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  std::printf("%ld %.6f\n", checksum, elapsed.count());
  return 0;
}
