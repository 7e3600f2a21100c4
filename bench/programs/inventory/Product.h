#pragma once
#include <objc/NSObject.h>

@interface ProductCode : NSObject
@property(nonatomic, readonly) long department, number;
+ (instancetype)codeWithDepartment:(long)department number:(long)number;
- (long)compare:(ProductCode *)other;
@end

@interface Product : NSObject
@property(nonatomic, strong) ProductCode *code;
@property(nonatomic) long price, reorderLevel;
- (long)valueOfQuantity:(long)quantity;
@end

/// Is written down, since some of it will spoil.
@interface PerishableProduct : Product
@property(nonatomic) long wastePercent;
@end
