#include "Folder.h"

@interface Folder ()
@property(nonatomic, readwrite, weak) Folder *parent;
@property(nonatomic, strong) List<Folder *> *subfolders;
@property(nonatomic, strong) List<Message *> *messages;
@property(nonatomic, strong) id<Predicate> rule;
@property(nonatomic, copy) void (^action)(Message *);
@end

@implementation Folder
- (instancetype)init {
  if ((self = [super init])) {
    _subfolders = [[List alloc] init];
    _messages = [[List alloc] init];
  }
  return self;
}
- (Folder *)addSubfolderWithRule:(id<Predicate>)rule action:(void (^)(Message *))action {
  Folder *folder = [[Folder alloc] init];
  folder.parent = self;
  folder.rule = rule;
  folder.action = action;
  [self.subfolders addObject:folder];
  return folder;
}
- (void)fileMessage:(Message *)message {
  if (self.action)
    self.action(message);
  Enumerator<Folder *> *subfolders = [self.subfolders objectEnumerator];
  for (Folder *folder; (folder = [subfolders nextObject]);)
    if ([folder.rule matchesMessage:message])
      return [folder fileMessage:message];
  [self.messages addObject:message];
  message.folder = self;
  if (!message.isRead)
    [self adjustUnreadCountBy:1];
}
- (void)collectMessagesMatching:(id<Predicate>)predicate into:(List<Message *> *)results {
  Enumerator<Message *> *messages = [self.messages objectEnumerator];
  for (Message *message; (message = [messages nextObject]);)
    if ([predicate matchesMessage:message])
      [results addObject:message];
  Enumerator<Folder *> *subfolders = [self.subfolders objectEnumerator];
  for (Folder *folder; (folder = [subfolders nextObject]);)
    [folder collectMessagesMatching:predicate into:results];
}
- (void)adjustUnreadCountBy:(NSInteger)change {
  _unreadCount += change;
  [self.parent adjustUnreadCountBy:change];
}
@end
