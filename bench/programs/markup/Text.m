#include "Text.h"
#include <stdlib.h>
#include <string.h>

@interface Text () {
@protected
  char *_characters;
}
@property(nonatomic) NSUInteger length;
@end

@implementation Text
+ (instancetype)textWithCString:(const char *)string {
  return [[self alloc] initWithCharacters:string length:strlen(string)];
}

- (instancetype)initWithCharacters:(const char *)characters length:(NSUInteger)length {
  if ((self = [super init])) {
    _characters = strndup(characters, length);
    if (!_characters)
      abort();
    _length = length;
  }
  return self;
}

- (void)dealloc {
  free(_characters);
}

- (char)characterAtIndex:(NSUInteger)index {
  if (index >= _length)
    abort();
  return _characters[index];
}

- (Text *)textFrom:(NSUInteger)start to:(NSUInteger)end {
  return [[Text alloc] initWithCharacters:_characters + start length:end - start];
}

- (NSUInteger)hash {
  NSUInteger hash = 5381;
  for (NSUInteger i = 0; i < _length; i++)
    hash = hash * 33 + _characters[i];
  return hash;
}
@end

@implementation MutableText {
  NSUInteger _capacity;
}

- (void)appendCharacter:(char)character {
  NSUInteger length = self.length;
  if (length >= _capacity) {
    _capacity = 2 * length + 32;
    char *larger = realloc(_characters, _capacity);
    if (!larger)
      abort();
    _characters = larger;
  }
  _characters[length] = character;
  self.length = length + 1;
}

- (void)appendCString:(const char *)string {
  while (*string)
    [self appendCharacter:*string++];
}

- (void)appendText:(Text *)text {
  for (NSUInteger i = 0; i < text.length; i++)
    [self appendCharacter:[text characterAtIndex:i]];
}
@end
