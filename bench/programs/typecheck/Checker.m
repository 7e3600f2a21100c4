#include "Checker.h"

@implementation Checker
- (BOOL)unify:(Type *)first with:(Type *)second {
  first = [first resolved];
  second = [second resolved];
  if (first == second)
    return YES;
  if ([first isKindOfClass:[TypeVariable class]]) {
    if ([second containsType:first])
      return NO;
    ((TypeVariable *)first).binding = second;
    return YES;
  }
  if ([second isKindOfClass:[TypeVariable class]])
    return [self unify:second with:first];
  ConstructedType *left = (ConstructedType *)first, *right = (ConstructedType *)second;
  if (left.kind != right.kind)
    return NO;
  for (NSUInteger i = 0; i < left.arguments.count; i++)
    if (![self unify:left.arguments[i] with:right.arguments[i]])
      return NO;
  return YES;
}
- (void)expectType:(Type *)expected found:(Type *)found {
  if (![self unify:expected with:found])
    [self.delegate expectedType:expected butFound:found];
}
@end
