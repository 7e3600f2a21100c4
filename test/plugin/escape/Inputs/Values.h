// Classes whose instances may vanish, and one whose instances are counted.
#pragma once
#import <objc/NSObject.h>

extern int live_tokens;

@interface Token : NSObject
@end

@interface Number : NSObject
@property(nonatomic, readonly) long value;
- (instancetype)initWithValue:(long)value;
+ (instancetype)numberWithValue:(long)value;
- (Number *)plus:(Number *)other;
@end

@interface Tagged : Number
@property(nonatomic, readonly) id tag;
- (instancetype)initWithValue:(long)value tag:(id)tag;
@end

@interface Pair : NSObject
@property(nonatomic) Number *first, *second;
@end

@interface Countdown : NSObject
+ (instancetype)from:(long)start;
- (long)next;
@end

@interface Shelf : NSObject
- (void)add:(Number *)number;
- (long)countOf:(Number *)wanted;
- (void)each:(void (^)(Number *))block;
@end

@interface Countdown (Objects)
- (Number *)nextNumber;
@end
