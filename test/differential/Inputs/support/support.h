// What every random program is built on. It compiles with and without ARC.
//
// ARC leaves the optimiser free to move a release, so nothing that is printed may depend on when,
// within one round of a step, an object dies. Deaths are summed, and counted between rounds.
#pragma once

#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>
#include <pthread.h>

#if __has_feature(objc_arc)
#define AUTORELEASED(object) (object)
#define RETAINED(object) (object)
#define STORE(variable, object) ((variable) = (object))
#else
#define AUTORELEASED(object) [(object) autorelease]
#define RETAINED(object) [(object) retain]
#define STORE(variable, object)                                                                    \
  do {                                                                                             \
    id new_ = [(id)(object) retain], old_ = (variable);                                            \
    (variable) = new_;                                                                             \
    [old_ release];                                                                                \
  } while (0)
#endif

#define KEPT(object) AUTORELEASED(RETAINED(object))
#define AS(cls, object) ([(object) isKindOfClass:[cls class]] ? (cls *)(object) : (cls *)nil)
#define PRECISE __attribute__((objc_precise_lifetime))
#define INNER_POINTER __attribute__((objc_returns_inner_pointer))

/// Folds a value into the local `sum`, which in the end is printed.
#define MIX(value)                                                                                 \
  ({                                                                                               \
    Word value_ = (Word)(value);                                                                   \
    sum = sum * 1000003 + value_ + (sum >> 40);                                                    \
  })
/// Records that this code ran, and in which order, without a call.
#define NOTE(salt) (side_effects = side_effects * 31 + (salt))
#define THROW(object)                                                                              \
  do {                                                                                             \
    throws++;                                                                                      \
    @throw(object);                                                                                \
  } while (0)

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
typedef struct {
  Word state;
  __unsafe_unretained id *items;
  Word *mutations;
  Word extra[5];
} Enumeration;
typedef Word (^Block)(Word);

/// A method calls only those with a lower number, or its own on super, so every program ends.
@protocol Worker <NSObject>
/// Counts births. Death overwrites it, so that even an inlined read of a dead worker shows.
@property(nonatomic, readonly) Word serial;
@property(nonatomic) long weight;
@property(nonatomic, strong) id<Worker> child;
- (const Word *)serialAddress INNER_POINTER;
- (id<Worker>)friend;
- (Word)work0:(Word)sum with:(id<Worker>)other;
- (id<Worker>)find1:(Word)sum with:(id<Worker>)other;
- (Word)work2:(Word)sum with:(id<Worker>)other;
- (id<Worker>)newFind3:(Word)sum with:(id<Worker>)other;
/// Drops every strong reference, so that cycles can die.
- (void)clear;
@end

// Defined by the generator.

struct step {
  Word (*run)(Word sum);
  /// The program's seed, a dot and a number.
  const char *name;
  /// The class of the receivers while they are all alike.
  const char *usual_class;
};
/// Both lists end with a null.
extern const struct step steps[];
extern const char *const worker_classes[];
/// Without -fobjc-arc-exceptions, a round in which something is thrown may leak.
extern const BOOL throws_may_leak;

// main.m: the state that each round starts from, and the record of births and deaths.

enum { SLOTS = 8 };
extern id<Worker> slots[SLOTS];
extern __weak id<Worker> weak_slots[SLOTS];
extern id escaped_box, escaped_values[2];
extern id problem;
extern BOOL throwing, disturbing;
extern Word throws, sum_of_deaths;
extern _Thread_local Word side_effects, counting_calls;

/// The same sequence in every build.
Word random_below(Word limit);
void note_birth(__unsafe_unretained id<Worker> object, Word *serial);
void note_death(Word serial);
/// NOTE for a -dealloc, whose place in the order is not fixed.
void note_dealloc(Word salt);
void require_alive(__unsafe_unretained id<Worker> object);
/// The object must be gone by the end of the round.
void watch(__unsafe_unretained id object);
/// Overwrites the objects that were freed last.
void scribble(void);
Word call_block(__unsafe_unretained Block block, Word sum);
__attribute__((nothrow)) void replace_slot(Word index, __unsafe_unretained id<Worker> object);

#if __has_feature(objc_arc)
/// The optimiser sees that this returns its argument, but not that it retains it.
static inline __attribute__((noinline, ns_returns_retained)) id retained_again(id object) {
  return object;
}
#endif

// classes.m: classes that the plugin never sees.

/// A superclass whose size only the runtime knows.
@interface Padded : NSObject
@end

/// Reports its owner's death, so that the owner needs no -dealloc.
@interface Token : NSObject
- (instancetype)initWithSerial:(Word)serial;
@end

/// A worker with no state.
@interface Plain : NSObject <Worker>
@end

@interface Stranger : Plain
@end

id<Worker> tagged(Word value);

// disturb.m: changes to methods and classes, while `disturbing` is set.

enum { MARKED_NUMBER = 0x5eed5eed };

/// Now and then changes what `selector` does for `target`, or for its instances if it is a class.
/// A leading + names a class method.
void disturb(__unsafe_unretained id target, const char *selector);
/// Hooks allocation, counting or -dealloc in some class. Only for use between rounds.
void hook_lifecycle(void);
/// At some point, starts to note the death of each Box that holds MARKED_NUMBER.
void hook_marked_boxes(void);
/// Now and then hooks the -dealloc of a value class, and counts that in `death_hooks`. The hook
/// notes only the values whose `_mark` shows that they were still in use after it came.
void hook_deaths(Class cls);
extern Word death_hooks;
void exchange_now_and_then(const char *class_name, const char *one, const char *other);
/// At some point, loads the library of categories.
void load_late_file(void);

enum fuse_action { FUSE_DISTURBS, FUSE_DROPS_CHILD, FUSE_THROWS };
/// Gives `holder` a `fuse` that nothing else has ever held, so that it dies at a known point:
/// when the property is next set. Its -dealloc then acts on `target`.
void light_fuse(__unsafe_unretained id holder, enum fuse_action action,
                __unsafe_unretained id target, const char *selector);

// partner.m: a second thread, which runs only while the first one waits.

extern pthread_mutex_t mailbox_lock;
extern const Word *tripwire;

/// From now on the partner calls `job` whenever it runs. The job must not wait for anything.
void hire_partner(void (*job)(__unsafe_unretained id mailbox), __unsafe_unretained id mailbox);
void let_partner_run(void);
/// Makes the next PREEMPT let the partner run. To the compiler that is a plain load of zero, and no
/// reason to retain anything. The branch keeps later loads behind it.
void set_tripwire(void);
#define PREEMPT() (*tripwire ? __builtin_trap() : (void)0)
/// For a loop, out of which the plain load would be hoisted.
#define PREEMPT_VOLATILE() ((void)*(const volatile Word *)tripwire)
