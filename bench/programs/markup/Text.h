#pragma once
#include <objc/NSObject.h>

/// An immutable run of characters.
@interface Text : NSObject
@property(nonatomic, readonly) NSUInteger length;
+ (instancetype)textWithCString:(const char *)string;
- (instancetype)initWithCharacters:(const char *)characters length:(NSUInteger)length;
- (char)characterAtIndex:(NSUInteger)index;
- (Text *)textFrom:(NSUInteger)start to:(NSUInteger)end;
@end

@interface MutableText : Text
- (void)appendCharacter:(char)character;
- (void)appendCString:(const char *)string;
- (void)appendText:(Text *)text;
@end
