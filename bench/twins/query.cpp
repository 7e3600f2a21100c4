// Runs filter, join, group and sort pipelines over rows of values, with error out-parameters.
#include "harness.h"
#include "list.h"

#include <memory>
#include <optional>
#include <utility>

using std::make_shared, std::shared_ptr;

template <class Key, class T> class Map {
public:
  T *find(const Key &key) const {
    for (Entry *entry = buckets_[key.hash() % BUCKETS].get(); entry; entry = entry->next.get())
      if (entry->key == key)
        return &entry->object;
    return nullptr;
  }
  T &add(const Key &key, T object) {
    auto &bucket = buckets_[key.hash() % BUCKETS];
    bucket.reset(new Entry{key, std::move(object), std::move(bucket)});
    return bucket->object;
  }

private:
  static constexpr size_t BUCKETS = 512;
  struct Entry {
    Key key;
    T object;
    std::unique_ptr<Entry> next;
  };
  std::unique_ptr<Entry> buckets_[BUCKETS];
};

class Value {
public:
  Value() = default;
  explicit Value(long value) : kind_(Integer), integer_(value) {}
  explicit Value(double value) : kind_(Real), real_(value) {}
  bool isNull() const { return kind_ == Null; }
  long asLong() const { return kind_ == Real ? long(real_) : integer_; }
  double asDouble() const { return kind_ == Real ? real_ : double(integer_); }
  int compare(const Value &other) const {
    return (asDouble() > other.asDouble()) - (asDouble() < other.asDouble());
  }
  size_t hash() const { return asLong(); }
  bool operator==(const Value &other) const { return kind_ == other.kind_ && compare(other) == 0; }

private:
  enum { Null, Integer, Real } kind_ = Null;
  union {
    long integer_ = 0;
    double real_;
  };
};

enum class Error { None, NullOperand, DivisionByZero };
using Row = List<Value>;
using RowPtr = shared_ptr<Row>;
using Rows = List<RowPtr>;

struct Expression {
  virtual ~Expression() = default;
  virtual std::optional<Value> valueFor(const Row &row, Error &error) const = 0;
};
using ExpressionPtr = shared_ptr<Expression>;

struct Column : Expression {
  size_t index;
  explicit Column(size_t index) : index(index) {}
  std::optional<Value> valueFor(const Row &row, Error &) const override { return row[index]; }
};

struct Operation : Expression {
  char symbol;
  ExpressionPtr left, right;
  Operation(char symbol, const ExpressionPtr &left, const ExpressionPtr &right)
      : symbol(symbol), left(left), right(right) {}
  std::optional<Value> valueFor(const Row &row, Error &error) const override {
    auto a = left->valueFor(row, error);
    auto b = a ? right->valueFor(row, error) : std::nullopt;
    if (!b)
      return {};
    bool missing = a->isNull() || b->isNull();
    if (missing || (symbol == '/' && b->asDouble() == 0)) {
      error = missing ? Error::NullOperand : Error::DivisionByZero;
      return {};
    }
    if (symbol == '>')
      return Value(long(a->compare(*b) > 0));
    return Value(symbol == '*' ? a->asDouble() * b->asDouble() : a->asDouble() / b->asDouble());
  }
};

struct Comparator {
  size_t column;
  bool ascending;
  shared_ptr<Comparator> next;
  Comparator(size_t column, bool ascending, const shared_ptr<Comparator> &next)
      : column(column), ascending(ascending), next(next) {}
  int compare(const Row &a, const Row &b) const {
    int order = a[column].compare(b[column]);
    if (order == 0)
      return next ? next->compare(a, b) : 0;
    return ascending ? order : -order;
  }
};

// next() answers null at the end, or on failure, when it also sets the error.
struct Iterator {
  shared_ptr<Iterator> source;
  explicit Iterator(const shared_ptr<Iterator> &source = nullptr) : source(source) {}
  virtual ~Iterator() = default;
  virtual RowPtr next(Error &error) = 0;
};

struct Scan : Iterator {
  using Iterator::Iterator;
  shared_ptr<Rows> rows;
  size_t position = 0;
  RowPtr next(Error &) override {
    return rows && position < rows->count() ? (*rows)[position++] : nullptr;
  }
};

struct Filter : Iterator {
  using Iterator::Iterator;
  ExpressionPtr condition;
  RowPtr next(Error &error) override {
    while (RowPtr row = source->next(error)) {
      Error failure = Error::None;
      auto verdict = condition->valueFor(*row, failure);
      if (verdict && verdict->asLong())
        return row;
      if (!verdict && failure != Error::NullOperand) {
        error = failure;
        return nullptr;
      }
    }
    return nullptr;
  }
};

struct Join : Iterator {
  using Iterator::Iterator;
  shared_ptr<Rows> table;
  size_t column = 0;
  std::unique_ptr<Map<Value, RowPtr>> index;
  RowPtr next(Error &error) override {
    if (!index) {
      index = std::make_unique<Map<Value, RowPtr>>();
      for (const RowPtr &row : *table)
        index->add((*row)[0], row);
    }
    while (RowPtr row = source->next(error)) {
      const RowPtr *found = index->find((*row)[column]);
      if (!found)
        continue;
      const Row &match = **found;
      auto joined = make_shared<Row>();
      for (const Value &value : *row)
        joined->add(value);
      for (size_t i = 1; i < match.count(); i++)
        joined->add(match[i]);
      return joined;
    }
    return nullptr;
  }
};

// Reads all of its source before it answers a row.
struct Buffer : Scan {
  using Scan::Scan;
  virtual shared_ptr<Rows> load(Error &error) {
    auto loaded = make_shared<Rows>();
    Error failure = Error::None;
    while (RowPtr row = source->next(failure))
      loaded->add(std::move(row));
    if (failure == Error::None)
      return loaded;
    error = failure;
    return nullptr;
  }
  RowPtr next(Error &error) override {
    if (!rows)
      rows = load(error);
    return Scan::next(error);
  }
};

struct Group : Buffer {
  using Buffer::Buffer;
  ExpressionPtr key, summand;
  shared_ptr<Rows> load(Error &error) override {
    auto input = Buffer::load(error), groups = make_shared<Rows>();
    if (!input)
      return nullptr;
    Map<Value, RowPtr> index;
    for (const RowPtr &row : *input) {
      auto name = key->valueFor(*row, error);
      auto amount = name ? summand->valueFor(*row, error) : std::nullopt;
      if (!amount)
        return nullptr;
      RowPtr *found = index.find(*name);
      if (!found) {
        auto fresh = make_shared<Row>();
        fresh->add(*name), fresh->add({}), fresh->add({});
        found = &index.add(*name, fresh);
        groups->add(std::move(fresh));
      }
      Row &group = **found;
      group[1] = Value(group[1].asLong() + 1);
      group[2] = Value(group[2].asDouble() + amount->asDouble());
    }
    return groups;
  }
};

struct Sort : Buffer {
  using Buffer::Buffer;
  shared_ptr<Comparator> comparator;
  void sort(Rows &list, long low, long high) const {
    if (low >= high)
      return;
    const Row &pivot = *list[(low + high) / 2];
    long i = low, j = high;
    while (i <= j) {
      while (comparator->compare(*list[i], pivot) < 0)
        i++;
      while (comparator->compare(*list[j], pivot) > 0)
        j--;
      if (i > j)
        break;
      list[i++].swap(list[j--]);
    }
    sort(list, low, j);
    sort(list, i, high);
  }
  shared_ptr<Rows> load(Error &error) override {
    auto loaded = Buffer::load(error);
    if (loaded)
      sort(*loaded, 0, long(loaded->count()) - 1);
    return loaded;
  }
};

enum { CUSTOMER, QUANTITY, PRICE, SHIPPING, REGION, RATING };
static unsigned seed = 29;
static long roll(unsigned limit) { return ((seed = seed * 1664525 + 1013904223) >> 16) % limit; }

static shared_ptr<Iterator> makePlan(long variant, const shared_ptr<Rows> &orders,
                                     const shared_ptr<Rows> &customers) {
  ExpressionPtr cost =
      make_shared<Operation>('*', make_shared<Column>(PRICE), make_shared<Column>(QUANTITY));
  auto scan = make_shared<Scan>();
  scan->rows = orders;
  auto filter = make_shared<Filter>(scan);
  filter->condition = make_shared<Operation>('>', variant % 2 ? cost : make_shared<Column>(PRICE),
                                             make_shared<Column>(SHIPPING));
  auto join = make_shared<Join>(filter);
  join->table = customers, join->column = CUSTOMER;
  auto group = make_shared<Group>(join);
  group->key = make_shared<Column>(variant % 3 ? CUSTOMER : REGION);
  group->summand =
      variant % 7 ? cost : make_shared<Operation>('/', cost, make_shared<Column>(RATING));
  auto sort = variant % 4 ? make_shared<Sort>(group) : make_shared<Sort>(join);
  sort->comparator = make_shared<Comparator>(1, false, make_shared<Comparator>(2, true, nullptr));
  return sort;
}

static long run(long queries) {
  auto orders = make_shared<Rows>(), customers = make_shared<Rows>();
  for (long i = 0; i < 300; i++) {
    auto row = make_shared<Row>();
    row->add(Value(i));
    row->add(Value(roll(12)));
    row->add(Value(roll(50)));
    customers->add(std::move(row));
  }
  for (long i = 0; i < 2000; i++) {
    auto row = make_shared<Row>();
    row->add(Value(roll(330)));
    row->add(Value(1 + roll(9)));
    row->add(roll(20) ? Value(roll(4000) / 100.0) : Value());
    row->add(Value(roll(160) / 4.0));
    orders->add(std::move(row));
  }
  long checksum = 0;
  for (long i = 0; i < queries; i++) {
    auto plan = makePlan(i, orders, customers);
    Error error = Error::None;
    while (RowPtr row = plan->next(error))
      checksum = (checksum * 31 + (*row)[0].asLong() + (*row)[2].asLong()) % 1000000007;
    checksum += long(error);
  }
  return checksum;
}

int main() { return measure(run, 100); }
