#include "View.h"
#include "Touch.h"

@interface View ()
@property(nonatomic, weak) View *superview;
@property(nonatomic, strong) View *firstSubview, *nextSibling;
@end

@implementation View
- (View *)subviewBefore:(View *)follower {
  View *previous = nil;
  for (View *each = self.firstSubview; each != follower; each = each.nextSibling)
    previous = each;
  return previous;
}

- (void)linkSubview:(View *)view after:(View *)previous {
  if (previous)
    previous.nextSibling = view;
  else
    self.firstSubview = view;
}

- (void)addSubview:(View *)view {
  [self linkSubview:view after:[self subviewBefore:nil]];
  view.superview = self;
}

- (void)removeFromSuperview {
  View *superview = self.superview;
  [superview linkSubview:self.nextSibling after:[superview subviewBefore:self]];
  self.superview = nil;
  self.nextSibling = nil;
}

- (Size)sizeThatFitsWidth:(double)width {
  return self.frame.size;
}

- (void)layoutSubviews {
  for (View *each = self.firstSubview; each; each = each.nextSibling)
    [each layoutSubviews];
}

- (View *)hitTest:(Point)point {
  Rect frame = self.frame;
  Point local = {point.x - frame.origin.x, point.y - frame.origin.y};
  if (local.x < 0 || local.y < 0 || local.x >= frame.size.width || local.y >= frame.size.height)
    return nil;
  for (View *each = self.firstSubview; each; each = each.nextSibling) {
    View *hit = [each hitTest:local];
    if (hit)
      return hit;
  }
  return self;
}

- (long)handleTouch:(Touch *)touch {
  touch.hops++;
  return self.superview ? [self.superview handleTouch:touch] : touch.hops;
}
@end
