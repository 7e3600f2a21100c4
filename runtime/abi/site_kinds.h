// What a guarded case may expect of a method. The plugin includes this file too.
#pragma once

/// Passed in place of _cmd, this asks a method to return its result retained instead of
/// autoreleased. The plugin adds the test to methods that do not use _cmd. No selector is odd.
enum { RETAINED_RESULT_REQUEST = 0x6f626a31 };

enum site_kind {
  SITE_KNOWN_METHOD,     ///< The IMP in `value`, which the plugin sets.
  SITE_ANY_METHOD,       ///< One IMP, which the runtime stores in `value`.
  SITE_RETAINING_METHOD, ///< The same, if it honours RETAINED_RESULT_REQUEST.
  SITE_DEFAULT_INIT,     ///< The root class's -init, which returns self.

  // Plain accessors. The runtime stores the ivar's offset in `value`.
  SITE_GET_RETAINED, ///< For a caller that retains the result: either of the next two will do.
  SITE_GET_AUTORELEASED,
  SITE_GET_POINTER,
  SITE_GET_INT8,
  SITE_GET_INT16,
  SITE_GET_INT32,
  SITE_GET_INT64,
  SITE_GET_FLOAT,
  SITE_GET_DOUBLE,
  SITE_SET_STRONG,
  SITE_SET_POINTER,
  SITE_SET_INT8,
  SITE_SET_INT16,
  SITE_SET_INT32,
  SITE_SET_INT64,
  SITE_SET_FLOAT,
  SITE_SET_DOUBLE,
};
