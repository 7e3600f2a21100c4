#include "Message.h"
#include "Folder.h"

static Text *replyPrefix;

@implementation Message
@synthesize topic = _topic;
+ (void)initialize {
  if (self == [Message class])
    replyPrefix = [Text textWithUTF8String:"Re: "];
}
- (Text *)topic {
  if (!_topic) {
    _topic = self.subject;
    while ([_topic hasPrefix:replyPrefix])
      _topic = [_topic textFromIndex:replyPrefix.length];
  }
  return _topic;
}
- (void)setRead:(BOOL)read {
  if (read == _read)
    return;
  _read = read;
  [self.folder adjustUnreadCountBy:read ? -1 : 1];
}
- (Message *)replyFromSender:(Text *)sender {
  Message *reply = [[Message alloc] init];
  reply.sender = sender;
  reply.subject = [replyPrefix textByAppendingText:self.subject];
  reply.size = self.size + 300;
  return reply;
}
@end
