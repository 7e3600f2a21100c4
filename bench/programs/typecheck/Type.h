#pragma once
#include "List.h"

typedef enum { KindNumber, KindBoolean, KindFunction, KindPair } Kind;

@interface Type : NSObject
// The type that this one has turned out to be.
- (Type *)resolved;
- (BOOL)containsType:(Type *)type;
- (unsigned long)fingerprint;
@end

@interface TypeVariable : Type
@property(nonatomic, strong) Type *binding;
@end

@interface ConstructedType : Type
@property(nonatomic, readonly) Kind kind;
@property(nonatomic, readonly) List<Type *> *arguments;
+ (instancetype)typeWithKind:(Kind)kind;
+ (instancetype)typeWithKind:(Kind)kind first:(Type *)first second:(Type *)second;
@end
