// Makes the mistake that its argument names. The tests look for the functions' names and lines.
#include <Block.h>
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <string.h>

#define SCENE __attribute__((noinline, disable_tail_calls)) static void

@interface Person : NSObject {
@public
  long age;
}
@property(retain) id friend;
@end
@implementation Person
- (void)dealloc {
  [_friend release];
  [super dealloc];
}
@end

static volatile long sink;
static Person *volatile kept;
static id weak;

SCENE make(void) { kept = [[Person alloc] init]; }
SCENE release(void) { [kept release]; }
SCENE read_ivar(void) { sink = kept->age; }
SCENE send(void) { sink = (long)[kept friend]; }
SCENE retain(void) { [kept retain]; }

/// The runtime has now seen the object in every way, and none may make it look reachable.
SCENE use_everything(void) {
  @autoreleasepool {
    objc_storeWeak(&weak, kept);
    objc_loadWeak(&weak);
    objc_setAssociatedObject(kept, &weak, [Person class], OBJC_ASSOCIATION_RETAIN);
    @synchronized(kept) {
      [[kept retain] autorelease];
    }
    @try {
      @throw kept;
    } @catch (Person *caught) {
      sink = caught->age;
    }
    Person *captured = kept;
    Block_release(Block_copy(^{
      return captured;
    }));
  }
}

SCENE wipe_stack(void) {
  volatile char stack[1 << 15];
  for (size_t i = 0; i < sizeof stack; i++)
    stack[i] = 0;
}

int main(int argc, char **argv) {
  const char *mistake = argv[1];
  make();
  use_everything();
  if (strcmp(mistake, "leak") != 0)
    release();
  if (strcmp(mistake, "ivar") == 0)
    read_ivar();
  if (strcmp(mistake, "send") == 0)
    send();
  if (strcmp(mistake, "retain") == 0)
    retain();
  kept = nil;
  wipe_stack();
  return 0;
}
