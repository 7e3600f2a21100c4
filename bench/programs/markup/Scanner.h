#pragma once
#include "Text.h"

@interface Scanner : NSObject
@property(nonatomic, readonly) Text *text;
@property(nonatomic) NSUInteger location;
@property(nonatomic, readonly, getter=isAtEnd) BOOL atEnd;
+ (instancetype)scannerWithText:(Text *)text;
- (BOOL)scanCharacter:(char)character;
- (Text *)scanUpToCharacters:(const char *)stops;
- (Text *)scanRest;
@end
