#pragma once
#include "Type.h"

@interface Scope : NSObject
- (instancetype)initWithParent:(Scope *)parent name:(int)name type:(Type *)type;
- (Type *)typeOfName:(int)name;
@end
