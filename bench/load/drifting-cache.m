// A cache of 64 MB evicts at random, while the sizes of its entries drift from tens of bytes to
// kilobytes and back.
#include "../load.h"

enum { STEPS = 48 };

@interface Entry : NSObject {
@public
  long size;
}
@end
@implementation Entry
@end

static long run(long capacity) {
  __strong id *entries = new_array(capacity / 32 + 1);
  long count = 0, held = 0, made = 0;
  double typical = 32;
  for (int step = 0; step < STEPS; step++, typical *= step <= STEPS / 2 ? 1.22 : 1 / 1.22) {
    for (long added = 0; added < capacity / 4; made++) {
      long size = 32 + random_below((long)typical * 2);
      while (held + size > capacity) {
        long victim = random_below(count--);
        held -= ((Entry *)entries[victim])->size;
        entries[victim] = entries[count];
        entries[count] = nil;
      }
      Entry *entry = entries[count++] = new_object_of_size([Entry class], size);
      held += entry->size = size;
      added += size;
    }
  }
  return made + count;
}

int main(void) { return measure(run, scaled(64 << 20)); }
