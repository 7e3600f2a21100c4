#pragma once
#include "Label.h"

@interface Button : Label
@property(nonatomic, getter=isEnabled) BOOL enabled;
@end
