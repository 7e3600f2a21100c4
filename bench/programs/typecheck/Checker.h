#pragma once
#include "Type.h"

@protocol CheckerDelegate <NSObject>
- (void)expectedType:(Type *)expected butFound:(Type *)found;
- (void)foundUnknownName:(int)name;
@end

@interface Checker : NSObject
@property(nonatomic, weak) id<CheckerDelegate> delegate;
- (void)expectType:(Type *)expected found:(Type *)found;
@end
