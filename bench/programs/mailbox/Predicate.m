#include "Predicate.h"

@implementation SubjectPredicate {
  Text *_needle;
}
+ (instancetype)predicateContaining:(const char *)string {
  SubjectPredicate *predicate = [[self alloc] init];
  predicate->_needle = [Text textWithUTF8String:string];
  return predicate;
}
- (Text *)headerOfMessage:(Message *)message {
  return message.subject;
}
- (BOOL)matchesMessage:(Message *)message {
  return [[self headerOfMessage:message] containsText:_needle];
}
@end

@implementation SenderPredicate
- (Text *)headerOfMessage:(Message *)message {
  return message.sender;
}
@end

@implementation BlockPredicate {
  BOOL (^_block)(Message *);
}
+ (instancetype)predicateWithBlock:(BOOL (^)(Message *))block {
  BlockPredicate *predicate = [[self alloc] init];
  predicate->_block = block;
  return predicate;
}
- (BOOL)matchesMessage:(Message *)message {
  return _block(message);
}
@end

@implementation CompoundPredicate {
  id<Predicate> _first, _second;
  BOOL _needsBoth;
}
+ (instancetype)either:(id<Predicate>)first or:(id<Predicate>)second {
  CompoundPredicate *predicate = [[self alloc] init];
  predicate->_first = first;
  predicate->_second = second;
  return predicate;
}
+ (instancetype)both:(id<Predicate>)first and:(id<Predicate>)second {
  CompoundPredicate *predicate = [self either:first or:second];
  predicate->_needsBoth = YES;
  return predicate;
}
- (BOOL)matchesMessage:(Message *)message {
  if (_needsBoth)
    return [_first matchesMessage:message] && [_second matchesMessage:message];
  return [_first matchesMessage:message] || [_second matchesMessage:message];
}
@end
