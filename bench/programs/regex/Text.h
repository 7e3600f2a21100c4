#pragma once
#include <objc/NSObject.h>

typedef struct {
  NSUInteger location, length;
} Range;

@interface Text : NSObject
@property(nonatomic, readonly) NSUInteger length;
+ (instancetype)textWithCString:(const char *)string;
// Answers 0 beyond the end.
- (unsigned char)characterAtIndex:(NSUInteger)index;
- (Text *)textInRange:(Range)range;
@end
