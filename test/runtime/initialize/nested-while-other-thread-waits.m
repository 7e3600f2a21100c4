// A thread waiting for one +initialize does not stop that method from initializing other classes.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static _Atomic int entered, runs, value;

@interface Helper : NSObject
@end
@implementation Helper
+ (int)value {
  return 9;
}
@end

@interface Gate : NSObject
@end
@implementation Gate
+ (void)initialize {
  runs++;
  entered = 1;
  usleep(100000);
  objc_registerClassPair(objc_allocateClassPair([NSObject class], "MadeDuringInitialize", 0));
  value = [Helper value];
}
+ (int)value {
  return value;
}
@end

static void *waiter(void *unused) {
  while (!entered)
    usleep(100);
  CHECK([Gate value] == 9);
  return NULL;
}

int main(void) {
  pthread_t threads[3];
  for (int i = 0; i < 3; i++)
    CHECK(pthread_create(&threads[i], NULL, waiter, NULL) == 0);
  CHECK([Gate value] == 9);
  for (int i = 0; i < 3; i++)
    pthread_join(threads[i], NULL);
  CHECK(runs == 1);
  return 0;
}
