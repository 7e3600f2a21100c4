#pragma once
#include "Geometry.h"
#include <objc/NSObject.h>

@class Touch;

@interface View : NSObject
@property(nonatomic) Rect frame;
@property(nonatomic, weak, readonly) View *superview;
@property(nonatomic, readonly) View *firstSubview, *nextSibling;
- (void)addSubview:(View *)view;
- (void)removeFromSuperview;
- (Size)sizeThatFitsWidth:(double)width;
- (void)layoutSubviews;
/// The deepest view at a point given in the superview's coordinates.
- (View *)hitTest:(Point)point;
/// Passes the touch up the tree until a view takes it, and returns that view's answer.
- (long)handleTouch:(Touch *)touch;
@end
