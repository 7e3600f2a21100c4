// An ivar that points to a structure is one variable, whichever files define the structure.
// RUN: %enter_scratch
// RUN: %cc -DCLASS -O2 -shared -fPIC %s -o libclass.so
// RUN: %cc -O2 -fno-PIE -c %s -o main.o
// RUN: %each_linker %cc -no-pie main.o ./libclass.so
// RUN: %cc -DCLASS -c %s -o class.o
// RUN: %cc %s class.o -o program && %run ./program
// RUN: %cxx -DCLASS -x objective-c++ -O2 -flto -c %s -o class.o
// RUN: %cxx -O2 -flto -fuse-ld=lld class.o -x objective-c++ %s -o program && %run ./program
#import <objc/NSObject.h>

#include "check.h"

struct KnownToClass;
struct KnownToUser;
union KnownToBoth;

@interface Machine : NSObject {
@public
  const struct KnownToClass *state;
  struct KnownToUser *context;
  union KnownToBoth *value;
}
- (int)isFilledWith:(void *)pointer;
@end

static void *early(Machine *machine) { return machine->value; }

#ifdef CLASS
void *(*early_in_class)(Machine *) = early;
void *earlier_in_class(Machine *machine) { return machine->value; }

struct KnownToClass {
  int step;
};
union KnownToBoth {
  int number;
};

@implementation Machine
- (int)isFilledWith:(void *)pointer {
  return (void *)state == pointer && (void *)context == pointer && (void *)value == pointer &&
         early_in_class(self) == pointer && earlier_in_class(self) == pointer;
}
@end
#else
void *earlier_in_user(Machine *machine) { return machine->value; }

struct KnownToUser {
  long count;
};
union KnownToBoth {
  int number;
};

int main(void) {
  Machine *machine = [Machine new];
  void *pointer = &machine;
  machine->state = (struct KnownToClass *)pointer;
  machine->context = (struct KnownToUser *)pointer;
  machine->value = (union KnownToBoth *)pointer;
  CHECK([machine isFilledWith:pointer] && [machine isKindOfClass:[Machine class]]);
  CHECK(early(machine) == pointer && earlier_in_user(machine) == pointer);
  [machine release];
}
#endif
