// The classes that kernels.m uses. They live in their own translation unit, as they would in an
// application.
#pragma once
#include <objc/NSObject.h>

@interface Plain : NSObject
@end

@interface Counter : NSObject
@property(nonatomic) long value;
@property(atomic, strong) id guarded;
@property(nonatomic, strong) id partner;
@property(nonatomic, weak) id delegate;
+ (instancetype)counter;
+ (long)unit;
- (long)step:(long)by;
@end

@interface Doubler : Counter
@end
@interface Tripler : Doubler
@end
@interface Halver : Counter
@end

// Three levels of -init, with a strong instance variable to destroy.
@interface Labelled : Tripler
@end

// Hides a value from the optimizer. Returns 1 unless it is nil, for checksums.
long escape(__unsafe_unretained id object);
