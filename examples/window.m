// A window with a button that quits. Run scripts/foundation --appkit first.
#import <AppKit/AppKit.h>

int main(void) {
  @autoreleasepool {
    NSApplication *application = [NSApplication sharedApplication];
    NSWindow *window = [[NSWindow alloc] initWithContentRect:NSMakeRect(200, 200, 240, 100)
                                                   styleMask:NSWindowStyleMaskTitled
                                                     backing:NSBackingStoreBuffered
                                                       defer:NO];
    window.title = @"Hello from objcfast";

    NSButton *button = [[NSButton alloc] initWithFrame:NSMakeRect(70, 35, 100, 30)];
    button.title = @"Quit";
    button.target = application;
    button.action = @selector(terminate:);
    [window.contentView addSubview:button];

    [window makeKeyAndOrderFront:nil];
    [application run];
  }
}
