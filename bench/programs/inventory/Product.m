#include "Product.h"

@implementation ProductCode
+ (instancetype)codeWithDepartment:(long)department number:(long)number {
  ProductCode *code = [[self alloc] init];
  code->_department = department;
  code->_number = number;
  return code;
}

- (long)compare:(ProductCode *)other {
  if (self.department != other.department)
    return self.department - other.department;
  return self.number - other.number;
}
@end

@implementation Product
- (long)valueOfQuantity:(long)quantity {
  return self.price * quantity;
}
@end

@implementation PerishableProduct
- (long)valueOfQuantity:(long)quantity {
  return [super valueOfQuantity:quantity] * (100 - self.wastePercent) / 100;
}
@end
