#pragma once
#include "Commands.h"

@interface History : NSObject
@property(nonatomic, readonly) BOOL canUndo, canRedo;
- (BOOL)performCommand:(id<Command>)command;
- (void)undo;
- (void)redo;
- (void)clear;
@end
