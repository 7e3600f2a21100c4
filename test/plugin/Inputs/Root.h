// Declarations for tests that only compile.
#pragma once

#define nil ((id)0)
typedef unsigned char BOOL;
typedef struct Zone Zone;

@protocol Marker
@end

__attribute__((objc_root_class))
@interface Root
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(Zone *)zone;
+ (instancetype)new;
+ (Class)class;
- (instancetype)init;
- (instancetype)initWithValue:(int)value;
- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (Class)class;
- (instancetype)self;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)respondsToSelector:(SEL)selector;
@property(nonatomic, retain) Root *next;
@property(nonatomic) int value;
@end

void use(id object);
