// The runtime functions that sends are rewritten to.
//
// Each behaves exactly like the send that it replaces, for any receiver, nil included. So a call
// owns its result, and may throw, just as the send did.

#pragma once

#include <cstdint>

namespace objcfast {

enum class ValueKind : std::uint8_t { None, Object, Selector, Bool };

/// `Result Name(id receiver[, Argument])`
struct EntryPoint {
  const char *Name;
  ValueKind Result;
  ValueKind Argument = ValueKind::None;
};

namespace entry {
inline constexpr EntryPoint Alloc{"objc_alloc", ValueKind::Object};
inline constexpr EntryPoint AllocWithZone{"objc_allocWithZone", ValueKind::Object};
inline constexpr EntryPoint AllocInit{"objc_alloc_init", ValueKind::Object};
inline constexpr EntryPoint Retain{"objc_retain", ValueKind::Object};
inline constexpr EntryPoint Release{"objc_release", ValueKind::None};
inline constexpr EntryPoint Autorelease{"objc_autorelease", ValueKind::Object};
inline constexpr EntryPoint New{"objc_opt_new", ValueKind::Object};
inline constexpr EntryPoint Class{"objc_opt_class", ValueKind::Object};
inline constexpr EntryPoint Self{"objc_opt_self", ValueKind::Object};
inline constexpr EntryPoint IsKindOfClass{"objc_opt_isKindOfClass", ValueKind::Bool,
                                          ValueKind::Object};
inline constexpr EntryPoint RespondsToSelector{"objc_opt_respondsToSelector", ValueKind::Bool,
                                               ValueKind::Selector};
} // namespace entry

} // namespace objcfast
