// The gdb printer shows an object's class, count and ivars, wherever its count is kept.
//
// REQUIRES: native, gdb
// UNSUPPORTED: sanitized-runtime
// DEFINE: %{gdb} = gdb -nx -batch -x %build/share/objcfast/objcfast_gdb.py -ex 'break look' -ex run \
// DEFINE:   -ex up -ex 'p pupil' -ex 'p nobody' -ex 'p cls' -ex 'p tiny' -ex 'p freed' -ex 'p wild' %t
// RUN: %cc -g -fobjc-weak %s -o %t
// RUN: %{gdb} 2>&1 | FileCheck %s
// RUN: env OBJC_DEBUG_ZOMBIES=YES %{gdb} 2>&1 | FileCheck %s
//
// CHECK:      $1 = <Pupil: [[PUPIL:0x[0-9a-f]+]], count 2> = {age = 12,
// CHECK-SAME: partner = <Pupil: [[PUPIL]], count 2>, mentor = <Pupil: [[PUPIL]], count 2>,
// CHECK-SAME: flag = 1, level = -3,
// CHECK-SAME: desk = {row = 4, width = 0.5}}
// CHECK-NEXT: $2 = nil
// CHECK-NEXT: $3 = <class Pupil>
// CHECK-NEXT: $4 = <{{.*}}String: tagged 0x
// CHECK-NEXT: $5 = <freed {{object|Person:}} 0x
// CHECK-NEXT: $6 = 0x10 <Cannot access memory
#include <objc/NSObject.h>

@interface Person : NSObject {
@public
  int age;
  id partner;
  __weak id mentor;
}
@end
@implementation Person
@end

struct Desk {
  int row;
  double width;
};

@interface Pupil : Person {
@public
  unsigned flag : 1;
  int level : 4;
  struct Desk desk;
}
@end
@implementation Pupil
@end

static void look(void) {}

int main(void) {
  Pupil *instance = [Pupil new];
  instance->age = 12;
  instance->partner = [instance retain];
  instance->mentor = instance;
  instance->flag = 1;
  instance->level = -3;
  instance->desk = (struct Desk){4, 0.5};
  Person *pupil = instance, *nobody = nil;
  Class cls = [Pupil class];
  id tiny = @"tiny", freed = [Person new], wild = (id)0x10;
  [freed release];
  look();
  return 0;
}
