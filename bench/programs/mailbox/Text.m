#include "Text.h"
#include <stdlib.h>
#include <string.h>

@implementation Text
- (instancetype)initWithBytesNoCopy:(char *)bytes {
  if ((self = [super init])) {
    _UTF8String = bytes;
    _length = strlen(bytes);
  }
  return self;
}
+ (instancetype)textWithUTF8String:(const char *)string {
  return [[self alloc] initWithBytesNoCopy:strdup(string)];
}
- (void)dealloc {
  free((void *)_UTF8String);
}
- (Text *)textByAppendingText:(Text *)other {
  char *bytes = malloc(self.length + other.length + 1);
  memcpy(bytes, self.UTF8String, self.length);
  memcpy(bytes + self.length, other.UTF8String, other.length + 1);
  return [[Text alloc] initWithBytesNoCopy:bytes];
}
- (Text *)textFromIndex:(NSUInteger)index {
  return [Text textWithUTF8String:self.UTF8String + index];
}
- (BOOL)hasPrefix:(Text *)prefix {
  return self.length >= prefix.length &&
         memcmp(self.UTF8String, prefix.UTF8String, prefix.length) == 0;
}
- (BOOL)containsText:(Text *)other {
  return strstr(self.UTF8String, other.UTF8String) != NULL;
}
- (BOOL)isEqualToText:(Text *)other {
  return self.length == other.length && [self hasPrefix:other];
}
@end
