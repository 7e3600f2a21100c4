// Files mail by rules and reads it by thread, with strings as values.
#include "harness.h"
#include "list.h"

#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

using std::make_shared, std::make_unique, std::shared_ptr, std::string, std::unique_ptr,
    std::weak_ptr;

class Folder;

class Message {
public:
  string sender, subject;
  size_t size;
  bool flagged = false;
  weak_ptr<Folder> folder;
  Message(string sender, string subject, size_t size)
      : sender(std::move(sender)), subject(std::move(subject)), size(size) {}
  bool isRead() const { return read_; }
  void setRead(bool read);
  // The subject without the prefixes of replies.
  const string &topic() const {
    if (!topic_) {
      topic_ = subject;
      while (topic_->compare(0, REPLY_PREFIX.size(), REPLY_PREFIX) == 0)
        topic_->erase(0, REPLY_PREFIX.size());
    }
    return *topic_;
  }
  unique_ptr<Message> replyFrom(string author) const {
    return make_unique<Message>(std::move(author), string(REPLY_PREFIX) + subject, size + 300);
  }

private:
  static constexpr std::string_view REPLY_PREFIX = "Re: ";
  mutable std::optional<string> topic_;
  bool read_ = false;
};

struct Predicate {
  virtual ~Predicate() = default;
  virtual bool matches(const Message &message) const = 0;
};
using PredicatePtr = unique_ptr<Predicate>;

struct SubjectPredicate : Predicate {
  string needle;
  explicit SubjectPredicate(string needle) : needle(std::move(needle)) {}
  virtual const string &headerOf(const Message &message) const { return message.subject; }
  bool matches(const Message &message) const override {
    return std::strstr(headerOf(message).c_str(), needle.c_str()) != nullptr;
  }
};

struct SenderPredicate : SubjectPredicate {
  using SubjectPredicate::SubjectPredicate;
  const string &headerOf(const Message &message) const override { return message.sender; }
};

struct FunctionPredicate : Predicate {
  std::function<bool(const Message &)> test;
  explicit FunctionPredicate(std::function<bool(const Message &)> test) : test(std::move(test)) {}
  bool matches(const Message &message) const override { return test(message); }
};

struct CompoundPredicate : Predicate {
  enum Kind { BOTH, EITHER } kind;
  PredicatePtr first, second;
  CompoundPredicate(Kind kind, PredicatePtr first, PredicatePtr second)
      : kind(kind), first(std::move(first)), second(std::move(second)) {}
  bool matches(const Message &message) const override {
    if (kind == BOTH)
      return first->matches(message) && second->matches(message);
    return first->matches(message) || second->matches(message);
  }
};

class Folder : public std::enable_shared_from_this<Folder> {
public:
  using Action = std::function<void(Message &)>;
  // Includes the subfolders' messages.
  long unreadCount() const { return unreadCount_; }
  // A subfolder takes the messages that match its rule, unless an earlier one does.
  Folder &addSubfolder(PredicatePtr rule, Action action = nullptr) {
    auto folder = make_shared<Folder>();
    folder->parent_ = weak_from_this();
    folder->rule_ = std::move(rule);
    folder->action_ = std::move(action);
    subfolders_.add(folder);
    return *folder;
  }
  void file(unique_ptr<Message> message) {
    if (action_)
      action_(*message);
    for (const auto &folder : subfolders_)
      if (folder->rule_->matches(*message))
        return folder->file(std::move(message));
    message->folder = weak_from_this();
    if (!message->isRead())
      adjustUnreadCount(1);
    messages_.add(std::move(message));
  }
  void collect(const Predicate &predicate, List<Message *> &results) const {
    for (const auto &message : messages_)
      if (predicate.matches(*message))
        results.add(message.get());
    for (const auto &folder : subfolders_)
      folder->collect(predicate, results);
  }
  void adjustUnreadCount(long change) {
    unreadCount_ += change;
    if (auto parent = parent_.lock())
      parent->adjustUnreadCount(change);
  }

private:
  weak_ptr<Folder> parent_;
  List<shared_ptr<Folder>> subfolders_;
  List<unique_ptr<Message>> messages_;
  PredicatePtr rule_;
  Action action_;
  long unreadCount_ = 0;
};

void Message::setRead(bool read) {
  if (read == read_)
    return;
  read_ = read;
  if (auto owner = folder.lock())
    owner->adjustUnreadCount(read ? -1 : 1);
}

enum { MESSAGES = 400, READING_INTERVAL = 16 };
static const char *const senders[] = {"sales@shop.example",   "builds@work.example",
                                      "digest@lists.example", "director@work.example",
                                      "family@home.example",  "support@work.example"};
static const char *const words[] = {"invoice ", "urgent ", "meeting ", "offer ",
                                    "release ", "photos ", "failed ",  "weekend "};

static shared_ptr<Folder> makeInbox() {
  auto inbox = make_shared<Folder>();
  auto large =
      make_unique<FunctionPredicate>([](const Message &message) { return message.size > 8000; });
  auto junk = make_unique<CompoundPredicate>(
      CompoundPredicate::BOTH, make_unique<SubjectPredicate>("offer"), std::move(large));
  auto pressing = make_unique<CompoundPredicate>(CompoundPredicate::EITHER,
                                                 make_unique<SubjectPredicate>("urgent"),
                                                 make_unique<SenderPredicate>("director@"));
  inbox->addSubfolder(std::move(junk), [](Message &message) { message.setRead(true); });
  Folder &work = inbox->addSubfolder(make_unique<SenderPredicate>("@work."));
  work.addSubfolder(std::move(pressing), [](Message &message) { message.flagged = true; });
  work.addSubfolder(make_unique<SubjectPredicate>("failed"));
  inbox->addSubfolder(make_unique<SenderPredicate>("@lists."));
  return inbox;
}

static unique_ptr<Message> nextMessage(const Message *previous) {
  string sender = senders[random_below(6)];
  if (previous && random_below(2))
    return previous->replyFrom(std::move(sender));
  string subject = words[random_below(8)];
  for (long more = random_below(4); more > 0; more--)
    subject += words[random_below(8)];
  return make_unique<Message>(std::move(sender), std::move(subject), 500 + random_below(12000));
}

static long readThread(Folder &inbox, const string &topic) {
  List<Message *> thread;
  FunctionPredicate unread(
      [&](const Message &message) { return !message.isRead() && message.topic() == topic; });
  inbox.collect(unread, thread);
  long total = 0;
  for (Message *message : thread) {
    message->setRead(true);
    total += message->flagged ? long(message->size) : message->folder.lock()->unreadCount();
  }
  return total + inbox.unreadCount();
}

static long run(long accounts) {
  long checksum = 0;
  while (accounts--) {
    auto inbox = makeInbox();
    const Message *latest = nullptr;
    for (int i = 1; i <= MESSAGES; i++) {
      auto message = nextMessage(latest);
      latest = message.get();
      inbox->file(std::move(message));
      if (i % READING_INTERVAL == 0)
        checksum = (checksum * 31 + readThread(*inbox, latest->topic())) % 1000000007;
    }
  }
  return checksum;
}

int main() { return measure(run, 170); }
