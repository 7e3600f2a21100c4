// The fixed half of a random program: bookkeeping, swizzling and main. Compiled without ARC.
#include "support.h"

#include "../../include/check.h"
#include <objc/objc-arc.h>

enum { MOST_OBJECTS = 1 << 24, MOST_WATCHED = 4096, TINY_TAG = 1 };

id<Worker> slots[SLOTS];
__weak id<Worker> weak_slots[SLOTS];
Word sum_of_deaths, side_effects, counting_calls;

static id<Worker> living[MOST_OBJECTS];
static Word births, deaths;
static __weak id watched[MOST_WATCHED];

Word note_birth(id<Worker> object) {
  CHECK_LT(++births, MOST_OBJECTS);
  living[births] = object;
  return births;
}

void note_death(Word serial) {
  if (serial > births || !living[serial])
    FAIL("object %lu is deallocated twice", serial);
  living[serial] = nil;
  deaths++;
  sum_of_deaths += serial * serial;
}

void require_alive(id<Worker> object) {
  Word serial = [object serial];
  if (object && !((Word)object & OBJC_SMALL_OBJECT_MASK) &&
      (serial > births || living[serial] != object))
    FAIL("the object at %p is used after its death", object);
}

void replace_slot(Word index, id<Worker> object) { STORE(slots[index], object); }

void watch(id object) {
  static Word next;
  if (next < MOST_WATCHED)
    watched[next++] = object;
}

@implementation Token {
  Word _serial;
}
- (instancetype)initWithSerial:(Word)serial {
  if ((self = [super init]))
    _serial = serial;
  return self;
}
- (void)dealloc {
  note_death(_serial);
  [super dealloc];
}
@end

@interface Tiny : NSObject <Worker>
@end
@implementation Tiny
+ (void)load {
  CHECK(objc_registerSmallObjectClass_np(self, TINY_TAG));
}
- (Word)work0:(Word)sum with:(id<Worker>)other {
  return sum + (Word)self;
}
- (Word)work1:(Word)sum with:(id<Worker>)other {
  return [other work0:sum with:self];
}
- (Word)work2:(Word)sum with:(id<Worker>)other {
  return sum ^ [other serial];
}
- (Word)work3:(Word)sum with:(id<Worker>)other {
  return [self work1:sum with:other];
}
- (Word)serial {
  return (Word)self;
}
- (id<Worker>)friend {
  return self;
}
- (id)copyWithZone:(void *)zone {
  return self;
}
- (void)clear {
}
@end

id<Worker> tagged(Word value) { return (id)(value << OBJC_SMALL_OBJECT_SHIFT | TINY_TAG); }

static IMP current(Class cls, SEL selector) { return class_getMethodImplementation(cls, selector); }

static void install(Class cls, SEL selector, id block) {
  class_replaceMethod(cls, selector, imp_implementationWithBlock(block),
                      method_getTypeEncoding(class_getInstanceMethod(cls, selector)));
}

void wrap_work(Class cls, SEL selector, Word salt) {
  Word (*former)(id, SEL, Word, id) = (void *)current(cls, selector);
  install(cls, selector, ^(id self, Word sum, id other) {
    return former(self, selector, sum, other) + salt;
  });
}

void wrap_long_getter(Class cls, SEL selector, Word salt) {
  Word (*former)(id, SEL) = (void *)current(cls, selector);
  install(cls, selector, ^(id self) {
    return former(self, selector) + salt;
  });
}

static void wrap_and_count(Class cls, SEL selector, Word *counter) {
  id (*former)(id, SEL) = (void *)current(cls, selector);
  install(cls, selector, ^(id self) {
    ++*counter;
    return former(self, selector);
  });
}

void wrap_object_getter(Class cls, SEL selector) { wrap_and_count(cls, selector, &side_effects); }
void wrap_counting(Class cls, const char *name) {
  wrap_and_count(cls, sel_getUid(name), &counting_calls);
}

void wrap_creation(Class cls, const char *name) {
  wrap_and_count(strcmp(name, "init") ? object_getClass(cls) : cls, sel_getUid(name),
                 &side_effects);
}

void wrap_dealloc(Class cls, Word salt) {
  void (*former)(id, SEL) = (void *)current(cls, @selector(dealloc));
  install(cls, @selector(dealloc), ^(id self) {
    sum_of_deaths += salt;
    former(self, @selector(dealloc));
  });
}

void exchange(Class cls, SEL one, SEL other) {
  method_exchangeImplementations(class_getInstanceMethod(cls, one),
                                 class_getInstanceMethod(cls, other));
}

void change_class(id object, Class from, Class to) {
  if (object_getClass(object) == from)
    object_setClass(object, to);
}

void toggle_observed(id object) {
  Class cls = object_getClass(object);
  if (!cls || cls == [Tiny class])
    return;
  if (class_getName(cls)[0] == '_') {
    object_setClass(object, class_getSuperclass(cls));
    return;
  }
  char name[64];
  snprintf(name, sizeof name, "_%s", class_getName(cls));
  Class observed = objc_allocateClassPair(cls, name, 0);
  if (observed) {
    objc_registerClassPair(observed);
    wrap_work(observed, @selector(work0:with:), 77);
    wrap_object_getter(observed, @selector(friend));
  }
  object_setClass(object, objc_getClass(name));
}

static void let_everything_go(void) {
  for (int i = 0; i < SLOTS; i++)
    STORE(slots[i], (id)nil);
  for (Word serial = 1; serial <= births; serial++) {
    @autoreleasepool {
      [KEPT(living[serial]) clear];
    }
  }
  CHECK_EQ(deaths, births);
  for (int i = 0; i < MOST_WATCHED; i++)
    CHECK(watched[i] == nil);
}

int main(void) {
  alarm(HANG_SECONDS);
  Word sum = 1;
  // The second pass meets warm caches, and the methods that the first has changed.
  for (int pass = 0; pass < 2; pass++) {
    for (int step = 0; steps[step]; step++) {
      @autoreleasepool {
        @try {
          sum = steps[step](sum);
        } @catch (id thrown) {
          MIX([thrown serial]);
        }
      }
      @autoreleasepool {
        for (int i = 0; i < SLOTS; i++)
          MIX([weak_slots[i] serial]);
      }
      printf("step%d: sum %lx, %lu side effects, %lu born, %lu dead (%lx)\n", step, sum,
             side_effects, births, deaths, sum_of_deaths);
      fflush(stdout);
    }
  }
  let_everything_go();
  return 0;
}
