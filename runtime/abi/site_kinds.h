// What a guarded case may expect of a method. The plugin includes this file too.
#pragma once

enum site_kind {
  SITE_KNOWN_METHOD, ///< The IMP in `value`, which the plugin sets.
  SITE_ANY_METHOD,   ///< One IMP, which the runtime stores in `value`.
  SITE_DEFAULT_INIT, ///< The root class's -init, which returns self.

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
