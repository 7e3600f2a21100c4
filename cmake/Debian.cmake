# The .deb that `cpack` makes. Libraries and headers keep to folders named objcfast, so the package
# shares no file with GCC's libobjc or with libBlocksRuntime.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The objcfast project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "The plugin rewrites and inlines Objective-C message sends; the runtime implements the GNUstep 2 ABI.")
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "clang-${OBJCFAST_CLANG_MAJOR}, lld-${OBJCFAST_CLANG_MAJOR}, libc6, libgcc-s1, libstdc++6")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
include(CPack)
