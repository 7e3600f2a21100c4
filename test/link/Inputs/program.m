// Uses each thing that a link mode could lose, and already before main.
#import "Shape.h"
#import <objc/message.h>

#include "check.h"

@interface Square : Shape
@property(nonatomic, weak) Shape *neighbour;
@end

@implementation Square
@end

static void use_everything(void) {
  CHECK(objc_lookUpClass("Square") == [Square class]);
  @autoreleasepool {
    Square *square = [Square new];
    square.sides = 4;
    square.neighbour = square;
    CHECK_EQ(square.neighbour.corners, 4);
    CHECK([square conformsToProtocol:@protocol(Named)]);
    const char * (^name)(void) = [^{
      return square.name;
    } copy];
    CHECK_STR(name(), "shape");
    id caught = nil;
    @try {
      @throw square;
    } @catch (Shape *shape) {
      caught = shape;
    }
    CHECK(caught == square);
  }
#ifdef __x86_64__ // For AArch64, gold gets this wrong with any library.
  // A program that is not position-independent has its own address for a library's function.
  CHECK(class_getMethodImplementation([Square class], sel_registerName("absent")) ==
        (IMP)_objc_msgForward);
#endif
}

__attribute__((constructor(101))) static void earliest(void) { use_everything(); }
__attribute__((constructor)) static void early(void) { use_everything(); }

int main(void) {
  use_everything();
  return 0;
}
