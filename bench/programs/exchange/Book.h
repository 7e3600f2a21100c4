#pragma once
#include "Trade.h"

@class Book;

@protocol BookDelegate <NSObject>
- (void)book:(Book *)book didTrade:(Trade *)trade;
@optional
- (void)book:(Book *)book didRestOrder:(Order *)order;
@end

@interface Book : NSObject
@property(nonatomic, weak) id<BookDelegate> delegate;
- (void)submit:(Order *)order;
@end
