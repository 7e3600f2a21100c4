#pragma once
#include "Style.h"
#include "View.h"

@interface Label : View
@property(nonatomic) long characters;
@property(nonatomic, strong) Style *style;
- (instancetype)initWithCharacters:(long)characters;
@end
