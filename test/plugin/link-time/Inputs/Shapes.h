#pragma once
#import <objc/NSObject.h>

@protocol Shape
- (long)area;
@end

@interface Square : NSObject <Shape>
- (instancetype)initWithSide:(long)side;
+ (long)nextSerial;
- (Square *)doubled;
- (double)diagonal;
@end

// Only their own files know the classes of these.
id<Shape> make_strip(long length);
Square *make_hollow(long side);
