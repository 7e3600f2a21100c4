#pragma once
#include "List.h"
#include "Predicate.h"

@interface Folder : NSObject
@property(nonatomic, readonly, weak) Folder *parent;
// Includes the subfolders' messages.
@property(nonatomic, readonly) NSInteger unreadCount;
// A subfolder takes the messages that match its rule, unless an earlier one does.
- (Folder *)addSubfolderWithRule:(id<Predicate>)rule action:(void (^)(Message *message))action;
- (void)fileMessage:(Message *)message;
- (void)collectMessagesMatching:(id<Predicate>)predicate into:(List<Message *> *)results;
- (void)adjustUnreadCountBy:(NSInteger)change;
@end
