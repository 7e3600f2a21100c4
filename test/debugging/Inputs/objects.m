#include <objc/NSObject.h>
#include <objc/NSString.h>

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
- (NSString *)description {
  return [NSString stringWithFormat:@"a pupil of %d", age];
}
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
