// What every random program is built on. It compiles with and without ARC.
//
// ARC leaves the optimiser free to move a release, so nothing that is printed may depend on when,
// within one step, an object dies. Deaths are summed, and weak references count only between steps.
#pragma once

#include <objc/NSObject.h>
#include <objc/runtime.h>

#if __has_feature(objc_arc)
#define AUTORELEASED(object) (object)
#define KEPT(object) (object)
#define STORE(variable, object) ((variable) = (object))
#else
#define AUTORELEASED(object) [(object) autorelease]
#define KEPT(object) [[(object) retain] autorelease]
#define STORE(variable, object)                                                                    \
  do {                                                                                             \
    id new_ = [(object) retain], old_ = (variable);                                                \
    (variable) = new_;                                                                             \
    [old_ release];                                                                                \
  } while (0)
#endif

#define AS(cls, object) ([(object) isKindOfClass:[cls class]] ? (cls *)(object) : (cls *)nil)
#define MIX(value)                                                                                 \
  ({                                                                                               \
    Word value_ = (Word)(value);                                                                   \
    sum = sum * 1000003 + value_ + (sum >> 40);                                                    \
  })

typedef unsigned long Word;
typedef struct {
  char a, b, c;
} Odd;
typedef struct {
  int a;
  float b;
  short c;
} Mixed;
typedef struct {
  float a, b, c;
} Floats;
typedef struct {
  double a, b, c;
} Doubles;
typedef struct {
  long a;
  char gap[30];
  long b, c;
} Wide;
typedef Word (^Block)(Word);

/// A method calls only those with a lower number, or its own on super, so every program ends.
@protocol Worker <NSObject>
- (Word)work0:(Word)sum with:(id<Worker>)other;
- (Word)work1:(Word)sum with:(id<Worker>)other;
- (Word)work2:(Word)sum with:(id<Worker>)other;
- (Word)work3:(Word)sum with:(id<Worker>)other;
- (Word)serial;
- (id<Worker>)friend;
/// Drops every strong reference, so that cycles can die.
- (void)clear;
@end

/// Reports its owner's death, so that the owner needs no -dealloc.
@interface Token : NSObject
- (instancetype)initWithSerial:(Word)serial;
@end

enum { SLOTS = 8 };
extern id<Worker> slots[SLOTS];
extern __weak id<Worker> weak_slots[SLOTS];
extern Word sum_of_deaths, side_effects, counting_calls;

Word note_birth(__unsafe_unretained id<Worker> object);
void note_death(Word serial);
void require_alive(__unsafe_unretained id<Worker> object);
/// The object must be gone by the end of the program.
void watch(__unsafe_unretained id object);
id<Worker> tagged(Word value);
__attribute__((nothrow)) void replace_slot(Word index, __unsafe_unretained id<Worker> object);

#if __has_feature(objc_arc)
/// The optimiser sees that this returns its argument, but not that it retains it.
static inline __attribute__((noinline, ns_returns_retained)) id retained_again(id object) {
  return object;
}
#endif

/// Each of these adds or replaces a method of `cls` with one that also calls the former.
void wrap_work(Class cls, SEL selector, Word salt);
void wrap_long_getter(Class cls, SEL selector, Word salt);
void wrap_object_getter(Class cls, SEL selector);
void wrap_counting(Class cls, const char *name);
void wrap_creation(Class cls, const char *name);
void wrap_dealloc(Class cls, Word salt);
void exchange(Class cls, SEL one, SEL other);
/// Moves the object to a subclass made for the purpose, or back, as key-value observing does.
void toggle_observed(__unsafe_unretained id object);
void change_class(__unsafe_unretained id object, Class from, Class to);

/// Defined by the generator; null-terminated.
extern Word (*const steps[])(Word sum);
