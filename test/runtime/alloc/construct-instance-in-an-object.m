// An instance that is made within another object never harms it, and one that is made in the place
// of a destructed object has a life of its own.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

enum { WORDS = 8 };
static int deaths;

@interface Arena : NSObject {
@public
  long words[WORDS];
}
@end
@implementation Arena
- (void)dealloc {
  deaths++;
  [super dealloc];
}
@end

static void within_ivars(void) {
  for (int place = 1; place < WORDS - 1; place++) {
    Arena *arena = [Arena new];
    id inner = objc_constructInstance([NSObject class], &arena -> words[place]);
    CHECK(inner || (uintptr_t)&arena->words[place] % 16 == 0);
    if (inner)
      CHECK_EQ([[inner retain] retainCount], 2);
    for (int i = 0; i < WORDS; i++)
      CHECK_EQ(arena->words[i], inner && i == place ? [NSObject class] : Nil);
    objc_destructInstance(inner);
    [arena release];
  }
}

static void in_place_of_destructed(void) {
  id object = [Arena new], watcher;
  for (int life = 0; life < 3; life++) {
    CHECK(objc_constructInstance([Arena class], objc_destructInstance(object)) == object);
    CHECK_EQ([object retainCount], 1);
  }
  CHECK(objc_initWeak(&watcher, object) == object);
  [object release];
  CHECK(deaths == 1 && !objc_loadWeakRetained(&watcher));
}

RUN_CASES(CASE(within_ivars), CASE(in_place_of_destructed))
