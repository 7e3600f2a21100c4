#pragma once
#include "Message.h"

@protocol Predicate <NSObject>
- (BOOL)matchesMessage:(Message *)message;
@end

@interface SubjectPredicate : NSObject <Predicate>
+ (instancetype)predicateContaining:(const char *)string;
@end

@interface SenderPredicate : SubjectPredicate
@end

@interface BlockPredicate : NSObject <Predicate>
+ (instancetype)predicateWithBlock:(BOOL (^)(Message *message))block;
@end

@interface CompoundPredicate : NSObject <Predicate>
+ (instancetype)both:(id<Predicate>)first and:(id<Predicate>)second;
+ (instancetype)either:(id<Predicate>)first or:(id<Predicate>)second;
@end
