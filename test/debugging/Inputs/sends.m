#include <objc/NSObject.h>
#include <objc/runtime.h>

typedef struct {
  long length, width, height;
} Wide;

static volatile int steps;

@interface Animal : NSObject {
  Wide _extent;
}
- (int)legs;
- (Wide)extent;
- (void)bite;
@end

@implementation Animal
+ (void)initialize {
  steps++;
}
- (instancetype)init {
  steps += 1; // in -init
  return [super init];
}
- (int)legs {
  steps += 2; // in Animal's -legs
  return 4;
}
- (Wide)extent {
  steps += 3; // in -extent
  return _extent;
}
- (void)bite {
  @throw self; // throw
}
@end

@interface Bird : Animal
@end

@implementation Bird
- (int)legs {
  return [super legs] / 2; // in Bird's -legs
}
@end

@interface Keeper : NSObject {
@public
  id _pet;
}
@end

@implementation Keeper
- (id)forwardingTargetForSelector:(SEL)selector {
  return _pet;
}
@end

__attribute__((nodebug, noinline)) void hidden(Animal *cat) { steps = [cat legs]; }

__attribute__((noinline)) void visit(Animal *cat, Animal *bird, Animal *nobody, id keeper) {
  [cat legs];                   // first send
  [cat legs];                   // cached send
  [nobody legs];                // send to nil
  [keeper hash];                // send to the root class
  hidden(cat);                  // no debug information
  [cat extent];                 // structure
  [keeper legs];                // forwarded
  [bird legs];                  // override
  cat = [[Animal alloc] init];  // allocation
  cat = [Animal new];           // new
  steps = cat.legs + bird.legs; // two sends
  [cat hash];                   // block
  @try {
    [cat bite];
  } @catch (Animal *thrown) { // handler
    steps = 0;                // last line
  }
}

int main(void) {
  IMP hash = imp_implementationWithBlock(^(id self) {
    steps += 4; // in the block
    return 1L;
  });
  class_addMethod([Animal class], @selector(hash), hash, "Q@:");
  Keeper *keeper = [Keeper new];
  keeper->_pet = [Animal new];
  visit([Animal new], [Bird new], nil, keeper);
  return 0;
}
