// What a guarded case may expect of a method. The plugin includes this file too.
#pragma once

/// A caller that knows its callee may pass REQUEST_BASE and these bits in place of _cmd. The plugin
/// adds the tests for them to methods that do not use _cmd. No selector is misaligned like this.
enum request {
  REQUEST_RETAINED_RESULT = 1,    ///< Return the result retained instead of autoreleased.
  REQUEST_BORROWED_ARGUMENTS = 2, ///< The caller keeps every object argument alive.
  REQUEST_ALL = 3,
  REQUEST_BASE = 0x6f626a30,
};

enum site_kind {
  SITE_KNOWN_METHOD,     ///< The IMP in `value`, which the plugin sets.
  SITE_ANY_METHOD,       ///< The runtime stores a table of site_target in `value`, by member bit.
  SITE_RETAINING_METHOD, ///< The same, for methods that honour REQUEST_RETAINED_RESULT.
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
