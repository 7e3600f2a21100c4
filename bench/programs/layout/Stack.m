#include "Stack.h"

static double larger(double a, double b) { return a > b ? a : b; }

@implementation Stack
+ (instancetype)stackAlongAxis:(Axis)axis spacing:(double)spacing {
  Stack *stack = [[self alloc] init];
  stack.axis = axis;
  stack.spacing = spacing;
  return stack;
}

- (Size)arrangeInWidth:(double)width placing:(BOOL)placing {
  Point cursor = {0, 0};
  Size extent = {0, 0};
  for (View *each = self.firstSubview; each; each = each.nextSibling) {
    Size size = [each sizeThatFitsWidth:larger(width - cursor.x, 80)];
    if (placing)
      each.frame = (Rect){cursor, size};
    extent.width = larger(extent.width, cursor.x + size.width);
    extent.height = larger(extent.height, cursor.y + size.height);
    if (self.axis == AxisHorizontal)
      cursor.x += size.width + self.spacing;
    else
      cursor.y += size.height + self.spacing;
  }
  return extent;
}

- (Size)sizeThatFitsWidth:(double)width {
  return [self arrangeInWidth:width placing:NO];
}

- (void)layoutSubviews {
  [self arrangeInWidth:self.frame.size.width placing:YES];
  [super layoutSubviews];
}
@end
