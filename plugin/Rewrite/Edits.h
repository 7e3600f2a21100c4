// A journal of changes to the AST, which can be taken back and made again.
//
// Invariant: Sema never sees a change. It goes back to finished code to instantiate templates,
//   whose instances share nodes with the pattern, to copy default arguments and to evaluate
//   constants. So changes stand only while the code generator runs.

#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace objcfast {

class Edits {
public:
  /// Calls `Change(true)` now, and `Change(false)` to take it back.
  void make(std::function<void(bool)> Change) {
    Change(true);
    Journal.push_back(std::move(Change));
  }

  /// Calls `Set(New)` now, and `Set(Old)` to take it back.
  template <typename Node, typename Setter> void make(Node *Old, Node *New, Setter Set) {
    make([=](bool Made) { Set(Made ? New : Old); });
  }

  template <typename Node> void assign(Node *&Slot, Node *New) {
    make(Slot, New, [&Slot](Node *Value) { Slot = Value; });
  }

  /// Takes back the changes that stand.
  void undo() {
    for (std::size_t I = Journal.size(); I > Undone; --I)
      Journal[I - 1](false);
    Undone = Journal.size();
  }

  /// Makes every change again, for good.
  void redoAll() {
    for (const auto &Change : Journal)
      Change(true);
  }

  [[nodiscard]] std::size_t size() const { return Journal.size(); }

private:
  std::vector<std::function<void(bool)>> Journal;
  std::size_t Undone = 0;
};

} // namespace objcfast
