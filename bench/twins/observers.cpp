// Posts events to short-lived listeners: weak references, closures and locks.
#include "harness.h"

#include <functional>
#include <memory>
#include <mutex>
#include <utility>

using std::make_shared, std::shared_ptr, std::weak_ptr;

struct Event {
  long code;
  shared_ptr<void> sender;
};

struct Subscription {
  weak_ptr<void> listener;
  std::function<void(const Event &)> handler;
  shared_ptr<Subscription> next;
};

class Hub : public std::enable_shared_from_this<Hub> {
public:
  void add(weak_ptr<void> listener, std::function<void(const Event &)> handler) {
    auto subscription = make_shared<Subscription>();
    subscription->listener = std::move(listener);
    subscription->handler = std::move(handler);
    std::lock_guard guard(mutex_);
    subscription->next = std::move(first_);
    first_ = std::move(subscription);
  }
  void post(long code) {
    Event event{code, shared_from_this()};
    std::lock_guard guard(mutex_);
    for (auto *link = &first_; *link;) {
      Subscription &each = **link;
      if (each.listener.expired())
        *link = std::move(each.next);
      else
        each.handler(event), link = &each.next;
    }
  }

private:
  std::recursive_mutex mutex_;
  shared_ptr<Subscription> first_;
};

static long heard;

struct Listener {
  void hear(const Event &event) { heard += event.code + (event.sender != nullptr); }
  static shared_ptr<Listener> make(const shared_ptr<Hub> &hub) {
    auto listener = make_shared<Listener>();
    hub->add(listener, [weak = weak_ptr(listener)](const Event &event) {
      if (auto self = weak.lock())
        self->hear(event);
    });
    return listener;
  }
};

static long run(long rounds) {
  auto hub = make_shared<Hub>();
  static shared_ptr<Listener> listeners[16];
  for (long i = 0; i < rounds; i++) {
    listeners[i * 7 % 16] = Listener::make(hub);
    hub->post(i);
  }
  return heard;
}

int main() { return measure(run, 60000); }
