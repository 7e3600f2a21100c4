// One runtime operation per kernel. With no argument, lists "NAME OPERATIONS"; with a name, times
// that kernel.
#include "harness.h"
#include "model.h"
#include <stdlib.h>
#include <string.h>

#define REPEAT(n) for (long i = 0; i < (n); i++)
#define UNRETAINED __unsafe_unretained

static long alloc_init(long n) {
  long sum = 0;
  REPEAT(n) sum += escape([[Plain alloc] init]);
  return sum;
}

static long alloc_new(long n) {
  long sum = 0;
  REPEAT(n) sum += escape([Plain new]);
  return sum;
}

static long alloc_custom_init(long n) {
  long sum = 0;
  REPEAT(n) sum += escape([[Labelled alloc] init]);
  return sum;
}

static long alloc_batch(long n) {
  enum { LIVE = 100000 };
  static id live[LIVE];
  REPEAT(n / LIVE) {
    for (int j = 0; j < LIVE; j++)
      live[j] = [[Counter alloc] init];
    for (int j = 0; j < LIVE; j++)
      live[j] = nil;
  }
  return n;
}

static long alloc_factory(long n) {
  long sum = 0;
  REPEAT(n / 100) @autoreleasepool {
    for (int j = 0; j < 100; j++)
      sum += escape([Counter counter]);
  }
  return sum;
}

static long send_one_class(long n) {
  Counter *counter = [Counter new];
  long sum = 0;
  REPEAT(n) sum += [counter step:i];
  return sum;
}

static long send_four_classes(long n) {
  Counter *owned[] = {[Counter new], [Doubler new], [Halver new], [Counter new]};
  long sum = 0;
  REPEAT(n) {
    UNRETAINED Counter *counter = owned[i & 3];
    sum += [counter step:i];
  }
  return sum;
}

static long send_many_classes(long n) {
  enum { CLASSES = 512 };
  static Counter *owned[CLASSES];
  REPEAT(CLASSES) {
    char name[32];
    snprintf(name, sizeof name, "Made%ld", i);
    Class cls = objc_allocateClassPair([Counter class], name, 0);
    objc_registerClassPair(cls);
    owned[i] = [cls new];
  }
  long sum = 0;
  REPEAT(n / 2) {
    UNRETAINED Counter *counter = owned[i % CLASSES];
    sum += [counter step:counter.value];
  }
  return sum;
}

static long send_super(long n) {
  Counter *counter = [Tripler new];
  long sum = 0;
  REPEAT(n) sum += [counter step:i];
  return sum;
}

static long send_class_method(long n) {
  long sum = 0;
  REPEAT(n) sum += [Counter unit];
  return sum;
}

static long is_kind_of_class(long n) {
  id object = [Labelled new];
  long sum = 0;
  REPEAT(n) sum += [object isKindOfClass:[Counter class]];
  return sum;
}

static long responds_to_selector(long n) {
  id object = [Labelled new];
  long sum = 0;
  REPEAT(n / 2)
  sum +=
      [object respondsToSelector:@selector(step:)] + [object respondsToSelector:@selector(absent)];
  return sum;
}

static long retain_release(long n) {
  static id volatile slot;
  id pair[] = {[Plain new], [Plain new]};
  REPEAT(n) slot = pair[i & 1];
  return n;
}

static long property_strong(long n) {
  Counter *counter = [Counter new];
  counter.partner = [Plain new];
  long sum = 0;
  REPEAT(n / 100) @autoreleasepool {
    for (int j = 0; j < 100; j++)
      sum += escape(counter.partner);
  }
  return sum;
}

static long property_atomic(long n) {
  Counter *counter = [Counter new];
  counter.guarded = [Plain new];
  long sum = 0;
  REPEAT(n / 100) @autoreleasepool {
    for (int j = 0; j < 100; j++)
      sum += escape(counter.guarded);
  }
  return sum;
}

static long autorelease_pool(long n) {
  id object = [Plain new];
  long sum = 0;
  REPEAT(n / 10) @autoreleasepool {
    for (int j = 0; j < 10; j++) {
      __autoreleasing id pooled = object;
      sum += escape(pooled);
    }
  }
  return sum;
}

static long weak_load(long n) {
  __attribute__((objc_precise_lifetime)) id object = [Plain new];
  __weak id weak = object;
  long sum = 0;
  REPEAT(n) sum += escape(weak);
  return sum;
}

static long weak_lifetime(long n) {
  Counter *counter = [Counter new];
  REPEAT(n) {
    id object = [Plain new];
    counter.delegate = object;
  }
  return n + (counter.delegate != nil);
}

#ifndef __OBJFW_RUNTIME_ABI__ // ObjFW keeps blocks in its framework, not in its runtime.
static long block_copy(long n) {
  static long (^volatile stored)(void);
  Counter *counter = [Counter new];
  long sum = 0;
  REPEAT(n) {
    stored = ^{
      return counter.value + i;
    };
    sum += stored();
  }
  return sum;
}
#endif

static long associated_object(long n) {
  static char key;
  id value = [Plain new];
  long sum = 0;
  REPEAT(n / 100) @autoreleasepool {
    for (int j = 0; j < 100; j++) {
      id owner = [Plain new];
      objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
      sum += escape(objc_getAssociatedObject(owner, &key));
    }
  }
  return sum;
}

static long synchronized(long n) {
  id object = [Plain new];
  long sum = 0;
  REPEAT(n) @synchronized(object) { sum += escape(object); }
  return sum;
}

static long throw_catch(long n) {
  id thrown = [Plain new];
  long caught = 0;
  REPEAT(n) {
    @try {
      @throw thrown;
    } @catch (Plain *error) {
      caught++;
    }
  }
  return caught;
}

struct job {
  long (*kernel)(long);
  long n;
};
static void *work(void *job) {
  @autoreleasepool {
    ((struct job *)job)->kernel(((struct job *)job)->n);
  }
  return NULL;
}
static long on_two_threads(long (*kernel)(long), long n) {
  struct job job = {kernel, n / 2};
  kernel(1); // ObjFW's runtime can fail when two threads are the first to use a class.
  pthread_t other;
  pthread_create(&other, NULL, work, &job);
  work(&job);
  pthread_join(other, NULL);
  return n;
}
static long threads_alloc(long n) { return on_two_threads(alloc_custom_init, n); }
static long threads_weak(long n) { return on_two_threads(weak_lifetime, n); }

// Both threads retain and release one object, which only one of them made.
static id contended;
static long retain_contended(long n) {
  id volatile slot;
  REPEAT(n) {
    slot = contended;
    slot = nil;
  }
  return n;
}
static long threads_shared(long n) {
  contended = [Plain new];
  return on_two_threads(retain_contended, n);
}

// One thread makes the objects and another releases them, a batch at a time.
enum { HANDED = 20000 };
static id handed[HANDED];
static pthread_barrier_t turn;
static void *consume(void *batches) {
  REPEAT((long)batches) {
    pthread_barrier_wait(&turn);
    for (int j = 0; j < HANDED; j++)
      handed[j] = nil;
    pthread_barrier_wait(&turn);
  }
  return NULL;
}
static long threads_handoff(long n) {
  pthread_t consumer;
  pthread_barrier_init(&turn, NULL, 2);
  pthread_create(&consumer, NULL, consume, (void *)(n / HANDED));
  REPEAT(n / HANDED) {
    for (int j = 0; j < HANDED; j++)
      handed[j] = [Counter new];
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
  }
  pthread_join(consumer, NULL);
  return n;
}

#define KERNEL(name, millions) {#name, name, (long)((millions) * 1e6)}
static const struct {
  const char *name;
  long (*run)(long);
  long operations;
} kernels[] = {
    KERNEL(alloc_init, 4),         KERNEL(alloc_new, 4),          KERNEL(alloc_custom_init, 2),
    KERNEL(alloc_batch, 2),        KERNEL(alloc_factory, 2),      KERNEL(send_one_class, 60),
    KERNEL(send_four_classes, 40), KERNEL(send_many_classes, 20), KERNEL(send_super, 20),
    KERNEL(send_class_method, 60), KERNEL(is_kind_of_class, 10),  KERNEL(responds_to_selector, 10),
    KERNEL(retain_release, 8),     KERNEL(property_strong, 6),    KERNEL(property_atomic, 4),
    KERNEL(autorelease_pool, 6),   KERNEL(weak_load, 4),          KERNEL(weak_lifetime, 1),
    KERNEL(associated_object, 1),  KERNEL(synchronized, 4),       KERNEL(throw_catch, 0.05),
    KERNEL(threads_alloc, 4),      KERNEL(threads_weak, 0.5),     KERNEL(threads_shared, 3),
    KERNEL(threads_handoff, 2),
#ifndef __OBJFW_RUNTIME_ABI__
    KERNEL(block_copy, 2),
#endif
};

int main(int argc, char **argv) {
  for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
    if (argc == 1)
      printf("%s %ld\n", kernels[i].name, kernels[i].operations);
    else if (!strcmp(argv[1], kernels[i].name))
      return measure(kernels[i].run, kernels[i].operations);
  }
  return argc != 1;
}
