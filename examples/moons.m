// Foundation and GCD, as on a Mac. Run scripts/foundation first.
#import <Foundation/Foundation.h>
#include <dispatch/dispatch.h>

int main(void) {
  @autoreleasepool {
    NSDictionary<NSString *, NSNumber *> *moons = @{@"Earth" : @1, @"Mars" : @2};
    dispatch_async(dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0), ^{
      NSNumber *total = [moons.allValues valueForKeyPath:@"@sum.self"];
      dispatch_async(dispatch_get_main_queue(), ^{
        NSLog(@"%lu planets have %@ moons", moons.count, total);
        exit(0);
      });
    });
    [NSRunLoop.mainRunLoop run];
    return 1;
  }
}
