#include "Label.h"

@implementation Label
- (instancetype)initWithCharacters:(long)characters {
  if ((self = [super init])) {
    _characters = characters;
    _style = [Style body];
  }
  return self;
}

- (Size)sizeThatFitsWidth:(double)width {
  long columns = width > self.style.glyphWidth ? (long)(width / self.style.glyphWidth) : 1;
  if (columns > self.characters)
    columns = self.characters;
  long lines = (self.characters + columns - 1) / columns;
  return (Size){(double)columns * self.style.glyphWidth, (double)lines * self.style.lineHeight};
}
@end
