// Runs a packet pipeline of cooperative tasks.
#include "harness.h"
#include "list.h"

#include <memory>
#include <utility>

using std::make_shared, std::shared_ptr, std::weak_ptr;

template <class T> class Queue {
public:
  size_t count() const { return count_; }
  void enqueue(const shared_ptr<T> &object) {
    auto &slot = tail_ ? tail_->next : head_;
    slot.reset(new Link{object, nullptr});
    tail_ = slot.get();
    count_++;
  }
  shared_ptr<T> dequeue() {
    if (!head_)
      return nullptr;
    auto object = std::move(head_->object);
    head_ = std::move(head_->next);
    if (!head_)
      tail_ = nullptr;
    count_--;
    return object;
  }

private:
  struct Link {
    shared_ptr<T> object;
    std::unique_ptr<Link> next;
  };
  std::unique_ptr<Link> head_;
  Link *tail_ = nullptr;
  size_t count_ = 0;
};

struct Packet {
  unsigned payload;
  long created;
  int hops;
  Packet(unsigned payload, long created, int hops = 0)
      : payload(payload), created(created), hops(hops) {}
  shared_ptr<Packet> withPayload(unsigned replacement) const {
    return make_shared<Packet>(replacement, created, hops);
  }
};

// Each event answers the state that follows it, or null for no change.
struct State {
  virtual ~State() = default;
  virtual bool isRunnable() const { return false; }
  virtual shared_ptr<State> afterDelivery() const { return nullptr; }
  virtual shared_ptr<State> atTime(long) const { return nullptr; }
};

struct Ready : State {
  static const shared_ptr<State> &shared() {
    static const shared_ptr<State> state = make_shared<Ready>();
    return state;
  }
  bool isRunnable() const override { return true; }
};

struct Waiting : State {
  static const shared_ptr<State> &shared() {
    static const shared_ptr<State> state = make_shared<Waiting>();
    return state;
  }
  shared_ptr<State> afterDelivery() const override { return Ready::shared(); }
};

struct Sleeping : State {
  long alarm;
  explicit Sleeping(long alarm) : alarm(alarm) {}
  shared_ptr<State> atTime(long time) const override {
    return time >= alarm ? Ready::shared() : nullptr;
  }
};

class Scheduler;

struct Task {
  weak_ptr<Scheduler> scheduler;
  shared_ptr<State> state = Ready::shared();
  Queue<Packet> inbox;
  int priority, target, identifier = 0;
  Task(int priority, int target) : priority(priority), target(target) {}
  virtual ~Task() = default;
  virtual shared_ptr<State> handle(const shared_ptr<Packet> &) { return Ready::shared(); }
  virtual shared_ptr<State> run() {
    if (auto packet = inbox.dequeue())
      return handle(packet);
    return Waiting::shared();
  }
};

struct SchedulerDelegate {
  virtual ~SchedulerDelegate() = default;
  virtual void didRetire(const Scheduler &, const Packet &) = 0;
  virtual void willRun(const Scheduler &, const Task &) {}
  virtual bool shouldDeliver(const Scheduler &, const Packet &, const Task &) { return true; }
  virtual void didBecomeIdle(const Scheduler &) {}
};

class Scheduler : public std::enable_shared_from_this<Scheduler> {
public:
  weak_ptr<SchedulerDelegate> delegate;
  long time() const { return time_; }
  void addTask(const shared_ptr<Task> &task) {
    task->scheduler = weak_from_this();
    task->identifier = int(tasks_.count());
    tasks_.add(task);
    runnable_[task->priority].enqueue(task);
  }
  void send(const shared_ptr<Packet> &packet, int identifier) {
    const auto &task = tasks_[identifier];
    if (auto observer = delegate.lock();
        observer && !observer->shouldDeliver(*this, *packet, *task))
      return;
    packet->hops++;
    task->inbox.enqueue(packet);
    move(task, task->state->afterDelivery());
  }
  void retire(const shared_ptr<Packet> &packet) {
    if (auto observer = delegate.lock())
      observer->didRetire(*this, *packet);
  }
  void tick() {
    time_++;
    for (const auto &task : tasks_)
      move(task, task->state->atTime(time_));
    for (int slice = 0; slice < SLICES_PER_TICK; slice++) {
      auto task = nextTask();
      if (!task) {
        if (auto observer = delegate.lock())
          observer->didBecomeIdle(*this);
        return;
      }
      if (auto observer = delegate.lock())
        observer->willRun(*this, *task);
      task->state = task->run();
      if (task->state->isRunnable())
        runnable_[task->priority].enqueue(task);
    }
  }

private:
  static constexpr int PRIORITIES = 3, SLICES_PER_TICK = 32;
  void move(const shared_ptr<Task> &task, shared_ptr<State> state) {
    if (!state)
      return;
    if (state->isRunnable() && !task->state->isRunnable())
      runnable_[task->priority].enqueue(task);
    task->state = std::move(state);
  }
  shared_ptr<Task> nextTask() {
    for (int priority = PRIORITIES - 1; priority >= 0; priority--)
      if (runnable_[priority].count())
        return runnable_[priority].dequeue();
    return nullptr;
  }
  List<shared_ptr<Task>> tasks_;
  Queue<Task> runnable_[PRIORITIES];
  long time_ = 0;
};

struct Source : Task {
  using Task::Task;
  unsigned seed = 0;
  shared_ptr<State> run() override {
    auto owner = scheduler.lock();
    seed = seed * 1664525 + 1013904223 + identifier;
    owner->send(make_shared<Packet>(seed >> 8, owner->time()), target);
    if (seed >> 30)
      return Ready::shared();
    return make_shared<Sleeping>(owner->time() + 1 + (seed >> 12) % 4);
  }
};

struct Router : Task {
  using Task::Task;
  shared_ptr<State> handle(const shared_ptr<Packet> &packet) override {
    scheduler.lock()->send(packet, target + (packet->payload >> 4) % 4);
    return Task::handle(packet);
  }
};

struct Worker : Task {
  using Task::Task;
  shared_ptr<State> handle(const shared_ptr<Packet> &packet) override {
    auto owner = scheduler.lock();
    unsigned result = (packet->payload * 2654435761u + identifier) >> 7;
    owner->send(packet->withPayload(result), target);
    if (result % 16)
      return Task::handle(packet);
    return make_shared<Sleeping>(owner->time() + 2);
  }
};

struct Batcher : Task {
  using Task::Task;
  shared_ptr<State> run() override {
    if (inbox.count() < 3)
      return Waiting::shared();
    auto first = inbox.dequeue(), second = inbox.dequeue(), third = inbox.dequeue();
    scheduler.lock()->send(first->withPayload(first->payload ^ (second->payload + third->payload)),
                           target);
    return Ready::shared();
  }
};

struct Checker : Task {
  using Task::Task;
  shared_ptr<State> handle(const shared_ptr<Packet> &packet) override {
    if (packet->payload % 5 == 0 && packet->hops < 12)
      scheduler.lock()->send(packet, target);
    else
      scheduler.lock()->retire(packet);
    return Task::handle(packet);
  }
};

struct Monitor : SchedulerDelegate {
  long total = 0;
  void didRetire(const Scheduler &scheduler, const Packet &packet) override {
    total = (total * 31 + packet.payload + packet.hops * (scheduler.time() - packet.created)) %
            1000000007;
  }
  void didBecomeIdle(const Scheduler &) override { total += 7; }
};

struct Policer : Monitor {
  void willRun(const Scheduler &, const Task &task) override { total += task.identifier; }
  bool shouldDeliver(const Scheduler &, const Packet &, const Task &task) override {
    return task.inbox.count() < 4;
  }
};

enum { ROUTER = 0, FIRST_WORKER = 1, BATCHER = 5, CHECKER = 6 };

static long simulate(const shared_ptr<Monitor> &monitor, long ticks) {
  auto scheduler = make_shared<Scheduler>();
  scheduler->delegate = monitor;
  scheduler->addTask(make_shared<Router>(1, FIRST_WORKER));
  for (int i = 0; i < 4; i++)
    scheduler->addTask(make_shared<Worker>(1, i % 2 ? BATCHER : CHECKER));
  scheduler->addTask(make_shared<Batcher>(2, CHECKER));
  scheduler->addTask(make_shared<Checker>(2, ROUTER));
  for (int i = 0; i < 3; i++)
    scheduler->addTask(make_shared<Source>(0, ROUTER));
  while (scheduler->time() < ticks)
    scheduler->tick();
  return monitor->total;
}

static long run(long ticks) {
  return simulate(make_shared<Monitor>(), ticks) + simulate(make_shared<Policer>(), ticks);
}

int main() { return measure(run, 10000); }
