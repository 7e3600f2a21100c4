#include "Type.h"

@implementation Type
- (Type *)resolved {
  return self;
}
- (BOOL)containsType:(Type *)type {
  return self == type;
}
- (unsigned long)fingerprint {
  return 7;
}
@end

@implementation TypeVariable
- (Type *)resolved {
  if (!self.binding)
    return self;
  self.binding = [self.binding resolved];
  return self.binding;
}
- (BOOL)containsType:(Type *)type {
  return [super containsType:type] || [self.binding containsType:type];
}
- (unsigned long)fingerprint {
  return self.binding ? [self.binding fingerprint] : [super fingerprint];
}
@end

@implementation ConstructedType
+ (instancetype)typeWithKind:(Kind)kind {
  ConstructedType *type = [[self alloc] init];
  type->_kind = kind;
  return type;
}
+ (instancetype)typeWithKind:(Kind)kind first:(Type *)first second:(Type *)second {
  ConstructedType *type = [self typeWithKind:kind];
  type->_arguments = [List list];
  [type.arguments addObject:first];
  [type.arguments addObject:second];
  return type;
}
- (BOOL)containsType:(Type *)type {
  for (Type *argument in self.arguments)
    if ([argument containsType:type])
      return YES;
  return NO;
}
- (unsigned long)fingerprint {
  unsigned long fingerprint = self.kind + 1;
  for (Type *argument in self.arguments)
    fingerprint = fingerprint * 31 + [argument fingerprint];
  return fingerprint;
}
@end
