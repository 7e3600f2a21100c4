// A growing array that does the work of the programs' own List class.
#pragma once
#include <memory>
#include <utility>

template <class T> class List {
public:
  List() = default;
  List(List &&other) noexcept { swap(other); }
  List &operator=(List &&other) noexcept { return swap(other), *this; }
  ~List() {
    std::destroy_n(items_, count_);
    ::operator delete(items_);
  }
  void add(T item) {
    if (count_ == capacity_)
      grow();
    new (items_ + count_++) T(std::move(item));
  }
  size_t count() const { return count_; }
  T &operator[](size_t index) { return items_[index]; }
  const T &operator[](size_t index) const { return items_[index]; }
  T *begin() { return items_; }
  T *end() { return items_ + count_; }
  const T *begin() const { return items_; }
  const T *end() const { return items_ + count_; }

private:
  void swap(List &other) noexcept {
    std::swap(items_, other.items_), std::swap(count_, other.count_),
        std::swap(capacity_, other.capacity_);
  }
  void grow() {
    capacity_ = capacity_ ? 2 * capacity_ : 4;
    T *items = static_cast<T *>(::operator new(capacity_ * sizeof(T)));
    std::uninitialized_move_n(items_, count_, items);
    std::destroy_n(items_, count_);
    ::operator delete(std::exchange(items_, items));
  }
  T *items_ = nullptr;
  size_t count_ = 0, capacity_ = 0;
};
