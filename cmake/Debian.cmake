# The .deb files that `cpack` makes. Libraries and headers keep to folders named objcfast, so the
# packages share no file with GCC's libobjc, libBlocksRuntime or Debian's GNUstep.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The objcfast project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEB_COMPONENT_INSTALL ON)

set(CPACK_DEBIAN_OBJCFAST_PACKAGE_NAME objcfast)
set(CPACK_DEBIAN_OBJCFAST_DESCRIPTION
  "The plugin rewrites and inlines Objective-C message sends; the runtime implements the GNUstep 2 ABI.")
set(CPACK_DEBIAN_OBJCFAST_PACKAGE_DEPENDS
  "clang-${OBJCFAST_CLANG_MAJOR}, lld-${OBJCFAST_CLANG_MAJOR}, libc6, libgcc-s1, libstdc++6")
set(CPACK_DEBIAN_OBJCFAST_PACKAGE_RECOMMENDS python3)

set(CPACK_DEBIAN_FOUNDATION_DESCRIPTION "Foundation and GCD for objcfast, from GNUstep and libdispatch.")
set(CPACK_DEBIAN_FOUNDATION_PACKAGE_DEPENDS "objcfast (= ${PROJECT_VERSION}), tzdata")
set(CPACK_DEBIAN_FOUNDATION_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS "${OBJCFAST_LIB_DIR}")

# scripts/foundation may run after CMake has, so cpack itself looks for its work.
set(CPACK_COMPONENTS_ALL objcfast)
set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackComponents.cmake")
file(CONFIGURE OUTPUT "${CPACK_PROJECT_CONFIG_FILE}" @ONLY CONTENT [=[
if(EXISTS [[@OBJCFAST_LIB_DIR@/foundation]])
  list(APPEND CPACK_COMPONENTS_ALL foundation)
endif()
]=])
include(CPack)
