#pragma once
#include <objc/NSObject.h>

@interface Address : NSObject
@property(nonatomic, readonly) int column, row;
+ (instancetype)addressWithColumn:(int)column row:(int)row;
@end

@interface AddressEnumerator : NSObject
- (instancetype)initWithFirst:(Address *)first rows:(int)rows;
- (Address *)nextAddress;
@end
