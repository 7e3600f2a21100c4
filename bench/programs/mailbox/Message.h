#pragma once
#include "Text.h"
@class Folder;

@interface Message : NSObject
@property(nonatomic, strong) Text *sender, *subject;
@property(nonatomic) NSUInteger size;
@property(nonatomic, getter=isRead) BOOL read;
@property(nonatomic, getter=isFlagged) BOOL flagged;
@property(nonatomic, weak) Folder *folder;
// The subject without the prefixes of replies.
@property(nonatomic, readonly) Text *topic;
- (Message *)replyFromSender:(Text *)sender;
@end
