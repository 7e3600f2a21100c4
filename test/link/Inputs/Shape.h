#import <objc/NSObject.h>

@protocol Named
- (const char *)name;
@end

@interface Shape : NSObject <Named>
@property(nonatomic) int sides;
@end

@interface Shape (Corners)
- (int)corners;
@end
