// The collection of a for-in loop lives until the loop ends, and so do the elements that it owns.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>

#include "check.h"

typedef struct {
  unsigned long state;
  __unsafe_unretained id *itemsPtr;
  unsigned long *mutationsPtr;
  unsigned long extra[5];
} State;
static long deallocs;
@interface Item : NSObject
@property(nonatomic) long key;
@end
@implementation Item
- (void)dealloc {
  deallocs++;
}
@end

@interface List : NSObject {
@public
  Item *items[4];
  unsigned long count, mutations;
}
@end
@implementation List
- (unsigned long)countByEnumeratingWithState:(State *)state
                                     objects:(__unsafe_unretained id *)buffer
                                       count:(unsigned long)length {
  if (state->state)
    return 0;
  state->state = 1;
  state->itemsPtr = (__unsafe_unretained id *)(void *)items;
  state->mutationsPtr = &mutations;
  return count;
}
@end

@interface Picker : NSObject
@property(nonatomic, strong) List *candidates;
@end
@implementation Picker
- (Item *)pick:(long)key {
  for (Item *item in self.candidates) {
    self.candidates = nil;
    return item;
  }
  return nil;
}
@end

static NOINLINE void fill(Picker *picker) {
  List *list = [List new];
  for (; list->count < 4; list->count++)
    (list->items[list->count] = [Item new]).key = list->count;
  picker.candidates = list;
}

int main(void) {
  Picker *picker = [Picker new];
  for (long i = 0; i < 1000; i++)
    @autoreleasepool {
      fill(picker);
      deallocs = 0;
      Item *picked = [picker pick:0];
      CHECK_EQ(deallocs, 3);
      CHECK_EQ(picked.key, 0);
    }
}
