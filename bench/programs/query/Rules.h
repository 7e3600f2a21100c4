#pragma once
#include "List.h"
#include "Value.h"

typedef List<Value *> Row;
enum { ErrorNullOperand = 1, ErrorDivisionByZero };

@protocol Expression <NSObject>
- (Value *)valueForRow:(Row *)row error:(Error **)error;
@end

@interface Column : NSObject <Expression>
+ (instancetype)columnAt:(NSUInteger)index;
@end

@interface Operation : NSObject <Expression>
+ (instancetype)operation:(char)symbol left:(id<Expression>)left right:(id<Expression>)right;
@end

@interface Comparator : NSObject
+ (instancetype)comparatorWithColumn:(NSUInteger)column
                           ascending:(BOOL)ascending
                                then:(Comparator *)next;
- (int)compareRow:(Row *)a toRow:(Row *)b;
@end
