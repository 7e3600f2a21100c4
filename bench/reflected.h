// A class for the load programs that use reflection as a serialiser or a mock library does.
#pragma once
#include "load.h"

#define TEN(p) id p##0, p##1, p##2, p##3, p##4, p##5, p##6, p##7, p##8, p##9

@interface Model : NSObject
@property(nonatomic, strong) TEN(a);
@property(nonatomic, strong) TEN(b);
@end
@implementation Model
@end
