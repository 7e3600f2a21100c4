// Simulates a tower's elevators event by event.
#include "harness.h"
#include "list.h"

#include <cstdlib>
#include <memory>
#include <utility>

using std::make_shared, std::make_unique, std::shared_ptr, std::unique_ptr, std::weak_ptr;

struct TimerTarget {
  virtual ~TimerTarget() = default;
  virtual void timerDidFire() = 0;
};

// Simulated time, in seconds. Timers that are due together fire in the order in which they were
// set.
class Clock {
public:
  long time() const { return time_; }
  void wake(weak_ptr<TimerTarget> target, long delay) {
    long fireTime = time_ + delay;
    unique_ptr<Timer> *place = &soonest_;
    while (*place && (*place)->fireTime <= fireTime)
      place = &(*place)->later;
    *place = make_unique<Timer>(Timer{fireTime, std::move(target), std::move(*place)});
  }
  void runUntil(long time) {
    while (soonest_ && soonest_->fireTime <= time) {
      unique_ptr<Timer> timer = std::move(soonest_);
      soonest_ = std::move(timer->later);
      time_ = timer->fireTime;
      if (auto target = timer->target.lock())
        target->timerDidFire();
    }
  }

private:
  struct Timer {
    long fireTime;
    weak_ptr<TimerTarget> target;
    unique_ptr<Timer> later;
  };
  unique_ptr<Timer> soonest_;
  long time_ = 0;
};

struct Passenger {
  long origin, destination, callTime = 0;
  Passenger(long origin, long destination) : origin(origin), destination(destination) {}
  virtual ~Passenger() = default;
  virtual long weight() const { return 75; }
  virtual long boardingTime() const { return 1; }
};
using Passengers = List<unique_ptr<Passenger>>;

// Brings a trolley.
struct Porter : Passenger {
  using Passenger::Passenger;
  long weight() const override { return Passenger::weight() + 120; }
  long boardingTime() const override { return Passenger::boardingTime() * 4; }
};

class Car;

struct CarDelegate {
  virtual ~CarDelegate() = default;
  virtual void didDeliver(const Car &, const Passenger &) = 0;
  virtual void didLeave(const Car &, const Passenger &) {}
};

enum Direction { DOWN = -1, NONE, UP };

// Keeps its direction for as long as it has a stop ahead.
class Car : public TimerTarget, public std::enable_shared_from_this<Car> {
public:
  weak_ptr<CarDelegate> delegate;
  explicit Car(shared_ptr<Clock> clock) : clock_(std::move(clock)) {}
  long floor() const { return floor_; }
  long secondsPerFloor() const { return secondsPerFloor_; }
  Direction direction() const { return direction_; }
  const Passengers &riders() const { return riders_; }
  const Passengers &callers() const { return callers_; }
  virtual bool serves(long) const { return true; }
  void answerCall(unique_ptr<Passenger> passenger) {
    callers_.add(std::move(passenger));
    if (!busy_)
      clock_->wake(weak_from_this(), 0);
    busy_ = true;
  }
  void timerDidFire() override {
    long seconds = hasStop(NONE) ? exchangePassengers() : 0;
    Direction onward = direction_ ? direction_ : UP, back = Direction(-onward);
    if (hasStop(onward))
      direction_ = onward;
    else
      direction_ = hasStop(back) ? back : NONE;
    floor_ += direction_;
    busy_ = direction_ != NONE;
    if (busy_)
      clock_->wake(weak_from_this(), seconds + secondsPerFloor_);
  }

protected:
  long capacity_ = 450, secondsPerFloor_ = 2;

private:
  static constexpr long DOOR_SECONDS = 4;
  long load() const {
    long load = 0;
    for (const auto &rider : riders_)
      load += rider->weight();
    return load;
  }
  Direction directionTo(long floor) const { return Direction((floor > floor_) - (floor < floor_)); }
  bool hasStop(Direction direction) const {
    for (const auto &rider : riders_)
      if (directionTo(rider->destination) == direction)
        return true;
    for (const auto &caller : callers_)
      if (directionTo(caller->origin) == direction)
        return true;
    return false;
  }
  long exchangePassengers() {
    long seconds = DOOR_SECONDS;
    Passengers staying, waiting;
    for (auto &rider : riders_) {
      if (rider->destination == floor_) {
        seconds += rider->boardingTime();
        if (auto observer = delegate.lock())
          observer->didDeliver(*this, *rider);
      } else {
        staying.add(std::move(rider));
      }
    }
    riders_ = std::move(staying);
    for (auto &caller : callers_) {
      if (caller->origin == floor_ && load() + caller->weight() <= capacity_) {
        seconds += caller->boardingTime();
        riders_.add(std::move(caller));
        continue;
      }
      if (caller->origin == floor_)
        if (auto observer = delegate.lock())
          observer->didLeave(*this, *caller);
      waiting.add(std::move(caller));
    }
    callers_ = std::move(waiting);
    return seconds;
  }
  shared_ptr<Clock> clock_;
  Passengers riders_, callers_;
  long floor_ = 0;
  Direction direction_ = NONE;
  bool busy_ = false;
};

// Is faster and larger, and stops at every fourth floor only.
struct ExpressCar : Car {
  explicit ExpressCar(shared_ptr<Clock> clock) : Car(std::move(clock)) {
    capacity_ *= 2;
    secondsPerFloor_ = 1;
  }
  bool serves(long floor) const override { return floor % 4 == 0; }
};

// Gives each call to the car that costs least: by default, the nearest.
struct Dispatcher {
  virtual ~Dispatcher() = default;
  virtual long costOf(const Car &car, const Passenger &passenger) const {
    return std::labs(car.floor() - passenger.origin) * car.secondsPerFloor();
  }
  Car *carFor(const Passenger &passenger, const List<shared_ptr<Car>> &cars) const {
    Car *best = nullptr;
    long lowest = 0;
    for (const auto &car : cars) {
      if (!car->serves(passenger.origin) || !car->serves(passenger.destination))
        continue;
      long cost = costOf(*car, passenger);
      if (!best || cost < lowest) {
        best = car.get();
        lowest = cost;
      }
    }
    return best;
  }
};

// Also counts the stops that a car owes, and whether it must turn round.
struct BalancingDispatcher : Dispatcher {
  long costOf(const Car &car, const Passenger &passenger) const override {
    long cost = Dispatcher::costOf(car, passenger);
    if ((passenger.origin - car.floor()) * car.direction() < 0)
      cost += 30;
    return cost + 5 * long(car.riders().count() + car.callers().count());
  }
};

class Tower : public CarDelegate, public TimerTarget, public std::enable_shared_from_this<Tower> {
public:
  explicit Tower(unique_ptr<Dispatcher> dispatcher) : dispatcher_(std::move(dispatcher)) {}
  Clock &clock() { return *clock_; }
  long score() const { return score_; }
  void open() {
    for (int i = 0; i < CARS; i++) {
      shared_ptr<Car> car = i ? make_shared<Car>(clock_) : make_shared<ExpressCar>(clock_);
      car->delegate = weak_from_this();
      cars_.add(std::move(car));
    }
    clock_->wake(weak_from_this(), 0);
  }
  void timerDidFire() override {
    long origin = random_below(3) ? random_below(FLOORS) : 0;
    long destination = (origin + 1 + random_below(FLOORS - 1)) % FLOORS;
    unique_ptr<Passenger> passenger = random_below(12) ? make_unique<Passenger>(origin, destination)
                                                       : make_unique<Porter>(origin, destination);
    passenger->callTime = clock_->time();
    if (Car *car = dispatcher_->carFor(*passenger, cars_))
      car->answerCall(std::move(passenger));
    clock_->wake(weak_from_this(), random_below(12));
  }
  void didDeliver(const Car &car, const Passenger &passenger) override {
    score_ = (score_ * 31 + clock_->time() - passenger.callTime + car.floor()) % 1000000007;
  }
  void didLeave(const Car &, const Passenger &passenger) override { score_ += passenger.weight(); }

private:
  static constexpr int FLOORS = 21, CARS = 6;
  unique_ptr<Dispatcher> dispatcher_;
  shared_ptr<Clock> clock_ = make_shared<Clock>();
  List<shared_ptr<Car>> cars_;
  long score_ = 0;
};

static long simulate(unique_ptr<Dispatcher> dispatcher, long hours) {
  auto tower = make_shared<Tower>(std::move(dispatcher));
  tower->open();
  tower->clock().runUntil(hours * 3600);
  return tower->score();
}

static long run(long hours) {
  long nearest = simulate(make_unique<Dispatcher>(), hours);
  return nearest + simulate(make_unique<BalancingDispatcher>(), hours);
}

int main() { return measure(run, 24); }
