// A selector from a library that was built without the plugin equals the program's own.
// RUN: %enter_scratch
// RUN: %cc --no-plugin -DLIBRARY -shared -fPIC %s -o libother.so
// RUN: %cc -O2 %s ./libother.so -o program && %run ./program
#include <objc/runtime.h>

#include "check.h"

#ifdef LIBRARY
SEL their_selector(void) { return @selector(ping); }
void *their_key(void) { return @selector(ping); }
#else
SEL their_selector(void);
void *their_key(void);

int main(void) {
  CHECK(their_selector() == @selector(ping) && their_selector() != @selector(pong));
  CHECK(their_key() == @selector(ping));
  void *key = @selector(ping);
  CHECK(key == their_key());
}
#endif
