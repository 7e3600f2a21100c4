// The methods whose standard forms the fast paths stand in for. The plugin includes this file too.
#pragma once

/// One bit for each method that a fast path stands in for.
enum custom_method {
  CUSTOM_ALLOC = 1 << 0,
  CUSTOM_ALLOC_WITH_ZONE = 1 << 1,
  CUSTOM_NEW = 1 << 2,
  CUSTOM_INIT = 1 << 3,
  CUSTOM_DEALLOC = 1 << 4,
  CUSTOM_RETAIN = 1 << 5,
  CUSTOM_RELEASE = 1 << 6,
  CUSTOM_AUTORELEASE = 1 << 7,
  CUSTOM_CLASS = 1 << 8,
  CUSTOM_SELF = 1 << 9,
  CUSTOM_IS_KIND_OF_CLASS = 1 << 10,
  CUSTOM_IS_MEMBER_OF_CLASS = 1 << 11,
  CUSTOM_RESPONDS_TO_SELECTOR = 1 << 12,
  CUSTOM_EVERYTHING = (1 << 13) - 1,

  CUSTOM_AWZ = CUSTOM_ALLOC | CUSTOM_ALLOC_WITH_ZONE,
  CUSTOM_RR = CUSTOM_RETAIN | CUSTOM_RELEASE | CUSTOM_AUTORELEASE,
};
