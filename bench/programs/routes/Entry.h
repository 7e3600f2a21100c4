#pragma once
#include <objc/NSObject.h>

/// A link in one of a Map's chains.
@interface Entry : NSObject
@property(nonatomic, strong) id key, value;
@property(nonatomic, strong) Entry *next;
@end
