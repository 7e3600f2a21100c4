// Block implementations have no limit on their number, pass every argument, and own their block.
//
// RUN: %check_program
#include "check.h"
#include <Block.h>
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

static void never_writable_and_executable(void) {
  static IMP imps[10000];
  for (long i = 0; i < (long)COUNT_OF(imps); i++)
    imps[i] = imp_implementationWithBlock(^(id self) {
      return i;
    });
  for (long i = 0; i < (long)COUNT_OF(imps); i++)
    CHECK_EQ(((long (*)(id, SEL))imps[i])(nil, NULL), i);

  FILE *maps = fopen("/proc/self/maps", "r");
  CHECK(maps != NULL);
  unsigned long start, end;
  char modes[5];
  int found = 0;
  while (fscanf(maps, "%lx-%lx %4s%*[^\n]", &start, &end, modes) == 3)
    if ((unsigned long)imps[0] >= start && (unsigned long)imps[0] < end)
      found += strcmp(modes, "r-xp") == 0;
  fclose(maps);
  CHECK_EQ(found, 1);
}

static void arguments_on_the_stack(void) {
  id block = ^(id self, long a, long b, long c, long d, long e, long f, long g, double h) {
    return (double)(a + b + c + d + e + f * 10 + g * 100) + h;
  };
  char *types = block_copyIMPTypeEncoding_np(block);
  CHECK_STR(types, "d80@0:8q16q24q32q40q48q56q64d72");
  class_addMethod([NSObject class], @selector(sum), imp_implementationWithBlock(block), types);
  free(types);
  typedef double (*Sum)(id, SEL, long, long, long, long, long, long, long, double);
  CHECK(((Sum)objc_msgSend)([[NSObject new] autorelease], @selector(sum), 1, 1, 1, 1, 1, 2, 3,
                            0.5) == 325.5);
  CHECK(!block_copyIMPTypeEncoding_np(^(int notAnObject){
  }));
}

static void removal(void) {
  id captured = [NSObject new];
  IMP imp = imp_implementationWithBlock(^(id self) {
    return captured;
  });
  CHECK_EQ([captured retainCount], 2);
  CHECK(((id(^)(id))imp_getBlock(imp))(nil) == captured);
  CHECK(imp_removeBlock(imp));
  CHECK_EQ([captured retainCount], 1);
  CHECK(!imp_getBlock(imp) && !imp_removeBlock(imp));
  CHECK(!imp_getBlock((IMP)removal) && !imp_removeBlock((IMP)removal) && !imp_removeBlock(NULL));
  CHECK_ABORTS("after imp_removeBlock", imp(nil, NULL));
  CHECK(imp_implementationWithBlock(^(id self){
        }) == imp);
  [captured release];
}

RUN_CASES(CASE(never_writable_and_executable), CASE(arguments_on_the_stack), CASE(removal))
