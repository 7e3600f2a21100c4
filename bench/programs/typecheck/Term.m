#include "Term.h"

@implementation Term
- (Type *)typeInScope:(Scope *)scope checker:(Checker *)checker {
  return [ConstructedType typeWithKind:KindNumber];
}
@end

@implementation Reference
- (Type *)typeInScope:(Scope *)scope checker:(Checker *)checker {
  Type *type = [scope typeOfName:self.name];
  if (!type)
    [checker.delegate foundUnknownName:self.name];
  return type ?: [TypeVariable new];
}
@end

@implementation Lambda
- (Type *)typeInScope:(Scope *)scope checker:(Checker *)checker {
  Type *parameter = [TypeVariable new];
  Scope *inner = [[Scope alloc] initWithParent:scope name:self.name type:parameter];
  Type *result = [self.first typeInScope:inner checker:checker];
  return [ConstructedType typeWithKind:KindFunction first:parameter second:result];
}
@end

@implementation Call
- (Type *)typeInScope:(Scope *)scope checker:(Checker *)checker {
  Type *callee = [self.first typeInScope:scope checker:checker];
  Type *argument = [self.second typeInScope:scope checker:checker], *result = [TypeVariable new];
  [checker expectType:[ConstructedType typeWithKind:KindFunction first:argument second:result]
                found:callee];
  return result;
}
@end

@implementation Let
- (Type *)typeInScope:(Scope *)scope checker:(Checker *)checker {
  Type *value = [self.first typeInScope:scope checker:checker];
  Scope *inner = [[Scope alloc] initWithParent:scope name:self.name type:value];
  return [self.second typeInScope:inner checker:checker];
}
@end

@implementation Pair
- (Type *)typeInScope:(Scope *)scope checker:(Checker *)checker {
  Type *first = [self.first typeInScope:scope checker:checker];
  Type *second = [self.second typeInScope:scope checker:checker];
  return [ConstructedType typeWithKind:KindPair first:first second:second];
}
@end

@implementation Comparison
- (Type *)typeInScope:(Scope *)scope checker:(Checker *)checker {
  Type *left = [self.first typeInScope:scope checker:checker];
  [checker expectType:left found:[self.second typeInScope:scope checker:checker]];
  return [ConstructedType typeWithKind:KindBoolean];
}
@end

@implementation Conditional
- (Type *)typeInScope:(Scope *)scope checker:(Checker *)checker {
  Type *condition = [self.first typeInScope:scope checker:checker];
  [checker expectType:[ConstructedType typeWithKind:KindBoolean] found:condition];
  Type *result = [self.second typeInScope:scope checker:checker];
  [checker expectType:result found:[self.third typeInScope:scope checker:checker]];
  return result;
}
@end
