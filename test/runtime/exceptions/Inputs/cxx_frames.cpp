// Plain C++ handlers, for Objective-C to throw through.
#include <exception>

extern "C" void cxx_rethrow(void (*body)()) {
  try {
    body();
  } catch (const std::exception &) {
    throw;
  } catch (void *) {
    __builtin_trap();
  } catch (...) {
    throw;
  }
}

/// How many exceptions were in flight while `body`'s was unwinding, plus how many are afterwards.
extern "C" int cxx_swallow(void (*body)()) {
  static int during;
  struct Witness {
    ~Witness() { during = std::uncaught_exceptions(); }
  };
  try {
    const Witness witness;
    body();
  } catch (...) {
    return during + std::uncaught_exceptions();
  }
  return -1;
}
