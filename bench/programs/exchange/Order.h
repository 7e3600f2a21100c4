#pragma once
#include "Account.h"

typedef enum { SideBuy, SideSell } Side;

@interface Order : NSObject
@property(nonatomic, readonly) Account *account;
@property(nonatomic, readonly) Side side;
@property(nonatomic, readonly) Money *limit;
@property(nonatomic) long remaining;
@property(nonatomic, strong) Order *next;
+ (instancetype)orderForAccount:(Account *)account
                           side:(Side)side
                          limit:(Money *)limit
                       quantity:(long)quantity;
- (BOOL)isOpen;
- (BOOL)acceptsPrice:(Money *)price;
- (void)cancel;
@end
