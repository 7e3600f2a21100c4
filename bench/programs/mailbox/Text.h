#pragma once
#include <objc/NSObject.h>

@interface Text : NSObject
@property(nonatomic, readonly) const char *UTF8String;
@property(nonatomic, readonly) NSUInteger length;
+ (instancetype)textWithUTF8String:(const char *)string;
- (Text *)textByAppendingText:(Text *)other;
- (Text *)textFromIndex:(NSUInteger)index;
- (BOOL)hasPrefix:(Text *)prefix;
- (BOOL)containsText:(Text *)other;
- (BOOL)isEqualToText:(Text *)other;
@end
