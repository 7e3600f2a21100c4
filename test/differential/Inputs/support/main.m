// Runs each step under each scenario, and checks that every worker dies once and no sooner than it
// may. Each run has a process of its own; `./program STEP SCENARIO` makes one without forking.
// `./program train` makes a few of them, so that a profile is partly right.
#include "support.h"

#include "../../../include/check.h"
#include <objc/objc-arc.h>

enum { ROUNDS = 12, WARM = ROUNDS / 2, NEVER = ROUNDS };
enum { MOST_WORKERS = 1 << 22, MOST_WATCHED = 64, MOST_CPU_SECONDS = 20 };
static const Word DEAD = 0xdeaddeaddead;

/// The round from which each kind of trouble starts. Those before it warm the guards.
static const struct scenario {
  int mixed_receivers, throws, disturbances, lifecycle_hooks;
} scenarios[] = {
    {NEVER, NEVER, NEVER, NEVER},   {NEVER, 2, WARM, NEVER}, {WARM, WARM + 2, NEVER, NEVER},
    {NEVER, NEVER, WARM + 2, WARM}, {0, 3, 2, WARM + 2},
};

id<Worker> slots[SLOTS];
__weak id<Worker> weak_slots[SLOTS];
id escaped_box, escaped_values[2], problem;
BOOL throwing, disturbing;
Word throws, sum_of_deaths;
_Thread_local Word side_effects, counting_calls;

static struct {
  id<Worker> object;
  Word *serial;
} living[MOST_WORKERS];
static Word births, random_state, watched_count;
static __weak id watched[MOST_WATCHED];

Word random_below(Word limit) {
  random_state = random_state * 6364136223846793005UL + 1442695040888963407UL;
  return (random_state >> 33) % limit;
}

void note_birth(id<Worker> object, Word *serial) {
  CHECK_LT(++births, MOST_WORKERS);
  *serial = births;
  living[births].object = object;
  living[births].serial = serial;
}

void note_death(Word serial) {
  if (serial > births || !living[serial].object)
    FAIL("a worker is deallocated twice");
  living[serial].object = nil;
  *living[serial].serial = DEAD;
  note_dealloc(serial * serial);
}

void note_dealloc(Word salt) { sum_of_deaths += salt; }

void require_alive(id<Worker> object) {
  if (!object || (Word)object & OBJC_SMALL_OBJECT_MASK)
    return;
  Word serial = object.serial;
  if (serial > births || living[serial].object != object)
    FAIL("a worker is used after its death");
}

void watch(id object) { watched[watched_count++ % MOST_WATCHED] = object; }

void scribble(void) {
  enum { SIZES = 12, EACH = 2, GRAIN = 16 };
  id fillers[SIZES * EACH];
  static Class filler;
  if (!filler)
    objc_registerClassPair(filler = objc_allocateClassPair([NSObject class], "Filler", 0));
  for (size_t i = 0; i < COUNT_OF(fillers); i++) {
    fillers[i] = class_createInstance(filler, i / EACH * GRAIN);
    memset(object_getIndexedIvars(fillers[i]), 0xab, i / EACH * GRAIN);
  }
  for (size_t i = COUNT_OF(fillers); i-- > 0;)
    object_dispose(fillers[i]);
}

Word call_block(Block block, Word sum) { return block(sum); }

void replace_slot(Word index, id<Worker> object) { STORE(slots[index], object); }

static id<Worker> make_receiver(const char *usual_class, BOOL mixed) {
  const char *name = usual_class;
  Word classes = 0;
  while (worker_classes[classes])
    classes++;
  if (mixed && random_below(2)) {
    if (random_below(5) == 0)
      return random_below(2) ? tagged(births & 255) : nil;
    name = worker_classes[random_below(classes)];
  }
  return [[objc_getClass(name) new] autorelease];
}

static void fill_slots(const char *usual_class, BOOL mixed) {
  @autoreleasepool {
    for (int i = 0; i < SLOTS; i++) {
      STORE(slots[i], make_receiver(usual_class, mixed));
      slots[i].weight = i;
      slots[i].child = make_receiver(usual_class, mixed);
    }
  }
}

static void let_everything_go(Word first_serial) {
  hire_partner(NULL, nil);
  STORE(escaped_box, nil);
  for (size_t i = 0; i < COUNT_OF(escaped_values); i++)
    STORE(escaped_values[i], nil);
  for (int i = 0; i < SLOTS; i++) {
    require_alive(slots[i]);
    STORE(slots[i], nil);
    weak_slots[i] = nil;
  }
  for (Word serial = first_serial; serial <= births; serial++) {
    id<Worker> survivor = [living[serial].object retain];
    @autoreleasepool {
      [survivor clear];
      objc_removeAssociatedObjects(survivor);
    }
    [survivor release];
  }
}

static void require_all_dead(Word first_serial) {
  for (Word serial = first_serial; serial <= births; serial++)
    if (living[serial].object)
      FAIL("an instance of %s leaks", object_getClassName(living[serial].object));
  for (Word i = 0; i < watched_count && i < MOST_WATCHED; i++)
    if (watched[i])
      FAIL("a watched instance of %s leaks", object_getClassName(watched[i]));
}

/// What the round leaves behind. A leak changes it, so it says nothing where leaks are allowed.
static Word settle_round(Word first_serial) {
  Word sum = sum_of_deaths;
  @autoreleasepool {
    for (int i = 0; i < SLOTS; i++)
      MIX(weak_slots[i].serial);
  }
  let_everything_go(first_serial);
  MIX(sum_of_deaths);
  if (throws && throws_may_leak)
    return 0;
  require_all_dead(first_serial);
  return sum;
}

/// Not its place in the list, which depends on the other programs in the build.
static Word seed_of(const struct step *step) {
  Word sum = 0;
  for (const char *letter = step->name; *letter; letter++)
    MIX(*letter);
  return sum;
}

static void run(const struct step *step, long scenario_index) {
  const struct scenario *from = &scenarios[scenario_index];
  const struct rlimit cpu = {MOST_CPU_SECONDS, MOST_CPU_SECONDS};
  setrlimit(RLIMIT_CPU, &cpu);
  alarm(HANG_SECONDS);
  problem = tagged(0);
  Word sum = random_state = seed_of(step) + scenario_index;
  Word lifetimes = 0;
  for (int round = 0; round < ROUNDS; round++) {
    Word first_serial = births + 1;
    throws = sum_of_deaths = watched_count = 0;
    throwing = round >= from->throws;
    disturbing = round >= from->disturbances;
    if (round >= from->lifecycle_hooks)
      hook_lifecycle();
    fill_slots(step->usual_class, round >= from->mixed_receivers);
    @autoreleasepool {
      @try {
        sum = step->run(sum + round);
      } @catch (id thrown) {
        MIX([thrown serial]);
      }
    }
    random_state += sum;
    lifetimes = lifetimes * 31 + settle_round(first_serial);
  }
  printf("step %s, scenario %ld: sum %lx, side effects %lx, %lu born, lifetimes %lx\n", step->name,
         scenario_index, sum, side_effects, births, lifetimes);
  fflush(stdout);
}

static BOOL passes_in_child(const struct step *step, long scenario, BOOL training) {
  pid_t child = fork_logging_to(stderr);
  if (child == 0) {
    run(step, scenario);
    // Only exit writes a profile. It also runs a leak checker, and a throw may have leaked.
    (training ? exit : _exit)(0);
  }
  int status = wait_for(child);
  if (status != 0) {
    printf("step %s, scenario %ld: %s\n", step->name, scenario,
           WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "failed");
    fflush(stdout);
  }
  return status == 0;
}

int main(int count, char **arguments) {
  BOOL training = count == 2, passed = YES;
  for (const struct step *step = steps; step->run; step++) {
    if (count == 3) {
      if (strcmp(step->name, arguments[1]) != 0)
        continue;
      run(step, strtol(arguments[2], NULL, 10));
      _exit(0);
    }
    // Training leaves out the steps whose choice lies past the last scenario.
    long trained = (long)(seed_of(step) % (COUNT_OF(scenarios) + 1));
    for (long scenario = 0; scenario < (long)COUNT_OF(scenarios); scenario++)
      if (!training || scenario == trained)
        passed &= passes_in_child(step, scenario, training);
  }
  if (count == 3)
    FAIL("there is no step %s", arguments[1]);
  return !passed;
}
