// Rebuilds, lays out and hit-tests a view tree each frame: overrides, super, structs, weak parents.
#include "../../harness.h"
#include "Button.h"
#include "Stack.h"
#include "Touch.h"

enum { ROWS = 24, TOUCHES = 12 };

static View *make_row(void) {
  Stack *row = [Stack stackAlongAxis:AxisHorizontal spacing:4];
  Stack *lines = [Stack stackAlongAxis:AxisVertical spacing:2];
  for (long i = 1 + random_below(3); i > 0; i--)
    [lines addSubview:[[Label alloc] initWithCharacters:10 + random_below(90)]];
  [row addSubview:lines];
  for (long i = random_below(3); i > 0; i--) {
    Button *button = [[Button alloc] initWithCharacters:3 + random_below(6)];
    button.enabled = random_below(4) != 0;
    [row addSubview:button];
  }
  return row;
}

static long run(long frames) {
  Stack *window = [Stack stackAlongAxis:AxisVertical spacing:8];
  long checksum = 0;
  for (long frame = 0; frame < frames; frame++) {
    @autoreleasepool {
      // Scrolling: a row leaves at the top as another comes in.
      if (frame >= ROWS)
        [window.firstSubview removeFromSuperview];
      [window addSubview:make_row()];

      Size size = [window sizeThatFitsWidth:320 + frame % 200];
      window.frame = (Rect){{0, 0}, size};
      [window layoutSubviews];
      for (int i = 0; i < TOUCHES; i++) {
        Touch *touch = [Touch
            touchAt:(Point){random_below((long)size.width), random_below((long)size.height)}];
        touch.view = [window hitTest:touch.location];
        checksum += [touch.view handleTouch:touch];
      }
      checksum += (long)size.height;
    }
  }
  return checksum;
}

int main(void) { return measure(run, 3000); }
