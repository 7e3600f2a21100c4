#include "Scope.h"

@implementation Scope {
  Scope *_parent;
  int _name;
  Type *_type;
}
- (instancetype)initWithParent:(Scope *)parent name:(int)name type:(Type *)type {
  if ((self = [super init])) {
    _parent = parent;
    _name = name;
    _type = type;
  }
  return self;
}
- (Type *)typeOfName:(int)name {
  return name == _name ? _type : [_parent typeOfName:name];
}
@end
