#pragma once
#include <objc/NSObject.h>

@interface Cell : NSObject
@property(nonatomic, readonly) int column, row;
+ (instancetype)cellAtColumn:(int)column row:(int)row;
- (Cell *)cellMovedBy:(int)columns and:(int)rows;
@end

@interface Amount : NSObject
@property(nonatomic, readonly) long value;
+ (instancetype)amountWithValue:(long)value;
- (Amount *)amountByAdding:(Amount *)other;
@end

@interface Resident : NSObject
@property(nonatomic) int age;
@property(nonatomic) Amount *income;
@end
