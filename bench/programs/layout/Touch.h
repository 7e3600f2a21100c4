#pragma once
#include "Geometry.h"
#include <objc/NSObject.h>

@class View;

@interface Touch : NSObject
@property(nonatomic) Point location;
@property(nonatomic, strong) View *view;
@property(nonatomic) long hops;
+ (instancetype)touchAt:(Point)location;
@end
