// A server's life in rounds: soak [ROUNDS [MILLISECONDS OF REST AFTER EACH]].
//
// 64 MB are alive throughout. In each round new threads replace a quarter of it with objects of
// other sizes, of which a few live on, watched by weak references. Meanwhile methods are swizzled
// and classes come and go. The resident size after each round goes to stderr.
#include "../load.h"

enum { SHELF_BYTES = 16 << 10, KEEPSAKES_PER_SHELF = 4, WORKERS = 4, LARGEST_SIZE_LOG2 = 12 };

@interface Item : NSObject
@property(nonatomic, strong) Item *next;
@end
@implementation Item
- (long)weight {
  return 1;
}
@end

@interface Shelf : NSObject {
@public
  Item *keepsakes[KEEPSAKES_PER_SHELF];
  __weak Item *watchers[KEEPSAKES_PER_SHELF];
}
@property(atomic, strong) Item *items;
@end
@implementation Shelf
@end

static __strong id *shelves;
static long shelf_count, round_number, least_size, rest_milliseconds;
static BOOL replaces_all;

static long also_one(id self, SEL _cmd) { return 1; }
static BOOL resolve_nothing(id self, SEL _cmd, SEL missing) { return NO; }

// A worker has its own shelves, and fills two at a time so that their objects mingle.
static long restock(long first, unsigned long *random) {
  Item *chains[2] = {nil, nil};
  long made = 0;
  for (long bytes = 0; bytes < 2 * SHELF_BYTES; made++) {
    long size = least_size + next_random_below(random, least_size);
    Item *item = new_object_of_size([Item class], size);
    item.next = chains[made % 2];
    chains[made % 2] = item;
    bytes += size * [item weight];
  }
  for (int i = 0; i < 2; i++) {
    Shelf *shelf = shelves[(first + i * WORKERS) % shelf_count];
    shelf.items = chains[i];
    long place = next_random_below(random, KEEPSAKES_PER_SHELF);
    if (shelf->watchers[place] != shelf->keepsakes[place])
      abort();
    shelf->watchers[place] = shelf->keepsakes[place] =
        new_object_of_size([Item class], 32 + least_size / 16);
  }
  return made;
}

static void change_classes(void) {
  static IMP other = (IMP)also_one;
  Class passing = objc_allocateClassPair([Item class], "Passing", 0);
  objc_registerClassPair(passing);
  other = method_setImplementation(class_getInstanceMethod([Item class], @selector(weight)), other);
  class_replaceMethod(object_getClass([Item class]), @selector(resolveInstanceMethod:),
                      (IMP)resolve_nothing, "c24@0:8:16");
  @autoreleasepool {
    if ([(Item *)[passing new] weight] != 1)
      abort();
  }
  objc_disposeClassPair(passing);
}

static void *work(void *index) {
  long worker = (long)index, own_count = shelf_count / WORKERS, made = 0;
  unsigned long random = round_number * WORKERS + worker;
  for (long i = 0; i < own_count / (replaces_all ? 2 : 8); i++) {
    @autoreleasepool {
      long own = replaces_all ? 2 * i : next_random_below(&random, own_count);
      made += restock(own * WORKERS + worker, &random);
      Shelf *anyones = shelves[next_random_below(&random, shelf_count)];
      (void)[anyones.items weight];
      if (worker == 0 && i % 16 == 0)
        change_classes();
    }
  }
  return (void *)made;
}

static long run(long rounds) {
  shelf_count = scaled(1024) * WORKERS;
  shelves = new_array(shelf_count);
  for (long i = 0; i < shelf_count; i++)
    shelves[i] = [Shelf new];
  long made = 0;
  for (time_t start = time(NULL); round_number < rounds; round_number++) {
    replaces_all = round_number == 0;
    least_size = 32L << random_below(LARGEST_SIZE_LOG2 - 5);
    made += on_threads(WORKERS, work);
    usleep(rest_milliseconds * 1000);
    fprintf(stderr, "%ld s: %.1f MB\n", (long)(time(NULL) - start), resident_megabytes());
  }
  return made;
}

int main(int argc, char **argv) {
  rest_milliseconds = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
  return measure(run, argc > 1 ? strtol(argv[1], NULL, 10) : 40);
}
