// Files mail by rules and reads it by thread: predicates, stored blocks, enumerators and strings.
#include "../../harness.h"
#include "Folder.h"

enum { MESSAGES = 400, READING_INTERVAL = 16 };
static const char *const senders[] = {"sales@shop.example",   "builds@work.example",
                                      "digest@lists.example", "director@work.example",
                                      "family@home.example",  "support@work.example"};
static const char *const words[] = {"invoice ", "urgent ", "meeting ", "offer ",
                                    "release ", "photos ", "failed ",  "weekend "};

static Folder *make_inbox(void) {
  Folder *inbox = [[Folder alloc] init];
  id<Predicate> offer = [SubjectPredicate predicateContaining:"offer"];
  id<Predicate> large = [BlockPredicate predicateWithBlock:^BOOL(Message *message) {
    return message.size > 8000;
  }];
  id<Predicate> pressing =
      [CompoundPredicate either:[SubjectPredicate predicateContaining:"urgent"]
                             or:[SenderPredicate predicateContaining:"director@"]];
  [inbox addSubfolderWithRule:[CompoundPredicate both:offer and:large]
                       action:^(Message *message) {
                         message.read = YES;
                       }];
  Folder *work = [inbox addSubfolderWithRule:[SenderPredicate predicateContaining:"@work."]
                                      action:nil];
  [work addSubfolderWithRule:pressing
                      action:^(Message *message) {
                        message.flagged = YES;
                      }];
  [work addSubfolderWithRule:[SubjectPredicate predicateContaining:"failed"] action:nil];
  [inbox addSubfolderWithRule:[SenderPredicate predicateContaining:"@lists."] action:nil];
  return inbox;
}

static Message *next_message(Message *previous) {
  Text *sender = [Text textWithUTF8String:senders[random_below(6)]];
  if (previous && random_below(2))
    return [previous replyFromSender:sender];
  Message *message = [[Message alloc] init];
  message.sender = sender;
  message.subject = [Text textWithUTF8String:words[random_below(8)]];
  for (long more = random_below(4); more > 0; more--)
    message.subject =
        [message.subject textByAppendingText:[Text textWithUTF8String:words[random_below(8)]]];
  message.size = 500 + random_below(12000);
  return message;
}

static long read_thread(Folder *inbox, Text *topic) {
  List<Message *> *thread = [[List alloc] init];
  id<Predicate> unread = [BlockPredicate predicateWithBlock:^BOOL(Message *message) {
    return !message.isRead && [message.topic isEqualToText:topic];
  }];
  [inbox collectMessagesMatching:unread into:thread];
  long total = 0;
  for (NSUInteger i = 0; i < thread.count; i++) {
    Message *message = [thread objectAtIndex:i];
    message.read = YES;
    total += message.isFlagged ? message.size : message.folder.unreadCount;
  }
  return total + inbox.unreadCount;
}

static long run(long accounts) {
  long checksum = 0;
  while (accounts--)
    @autoreleasepool {
      Folder *inbox = make_inbox();
      Message *message = nil;
      for (int i = 1; i <= MESSAGES; i++) {
        message = next_message(message);
        [inbox fileMessage:message];
        if (i % READING_INTERVAL == 0)
          checksum = (checksum * 31 + read_thread(inbox, message.topic)) % 1000000007;
      }
    }
  return checksum;
}

int main(void) { return measure(run, 170); }
