#pragma once
#include "View.h"

typedef enum { AxisHorizontal, AxisVertical } Axis;

/// Lines its subviews up in a row or a column.
@interface Stack : View
@property(nonatomic) Axis axis;
@property(nonatomic) double spacing;
+ (instancetype)stackAlongAxis:(Axis)axis spacing:(double)spacing;
@end
