#pragma once
#include "List.h"

@interface Text : NSObject
@property(nonatomic, readonly) NSUInteger length;
- (char)characterAtIndex:(NSUInteger)index;
- (BOOL)isEqualToText:(Text *)other;
- (Text *)textByTrimmingIndent;
- (List<Text *> *)lines;
@end

@interface MutableText : Text
- (void)appendCString:(const char *)string;
- (void)appendNumber:(long)number;
- (void)appendLine:(Text *)line prefix:(const char *)prefix;
@end
