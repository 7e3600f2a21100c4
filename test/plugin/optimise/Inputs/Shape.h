// A class that is defined in another file than its users.
#pragma once

#import <objc/NSObject.h>

extern int live_shapes;

@interface Shape : NSObject
@property(nonatomic) int sides;
@property(nonatomic, retain) Shape *next;
@property(atomic, retain) Shape *shared;
@property(nonatomic, assign) Shape *parent;
- (Shape *)twin;
- (Shape *)itself;
- (Shape *)newTwin;
- (int)sidesOf:(Shape *)other after:(void (*)(void))action;
- (void)adopt:(Shape *)other thenThrow:(BOOL)throws;
- (const char *)command:(Shape *)other;
@end

@interface Square : Shape
@end
