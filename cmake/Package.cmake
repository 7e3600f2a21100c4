# The CMake package and the pkg-config modules. Each finds the prefix from its own place, so they
# serve the build tree, an installation and a moved installation alike.

include(CMakePackageConfigHelpers)
set(package_dir "${PROJECT_BINARY_DIR}/lib/cmake/objcfast")
configure_file(cmake/objcfast-config.cmake.in "${package_dir}/objcfast-config.cmake" @ONLY)
write_basic_package_version_file("${package_dir}/objcfast-config-version.cmake"
  COMPATIBILITY SameMajorVersion)
install(DIRECTORY "${package_dir}" DESTINATION lib/cmake)

# What projects that were written for libobjc2 look for. The version is that of the ABI.
set(libobjc_dir "${PROJECT_BINARY_DIR}/lib/cmake/libobjc")
configure_file(cmake/libobjc-config.cmake.in "${libobjc_dir}/libobjc-config.cmake" @ONLY)
write_basic_package_version_file("${libobjc_dir}/libobjc-config-version.cmake"
  VERSION 2.2 COMPATIBILITY AnyNewerVersion)
install(DIRECTORY "${libobjc_dir}" DESTINATION lib/cmake)

# -lBlocksRuntime finds the runtime, wherever it stands on a link line.
foreach(suffix so a)
  file(CREATE_LINK libobjc.${suffix} "${OBJCFAST_LIB_DIR}/libBlocksRuntime.${suffix}" SYMBOLIC)
  install(FILES "${OBJCFAST_LIB_DIR}/libBlocksRuntime.${suffix}" DESTINATION lib/objcfast)
endforeach()

list(JOIN OBJCFAST_ABI_FLAGS " " abi_flags)
foreach(module libobjc objcfast)
  configure_file(cmake/${module}.pc.in lib/pkgconfig/${module}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/lib/pkgconfig/${module}.pc" DESTINATION lib/pkgconfig)
endforeach()

# Under FetchContent or add_subdirectory, the enclosing project gets the package's own targets.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(objcfast_target_scope GLOBAL)
  include("${package_dir}/objcfast-config.cmake")
  if(objcfast_NOT_FOUND_MESSAGE)
    message(FATAL_ERROR "${objcfast_NOT_FOUND_MESSAGE}")
  endif()
  add_dependencies(objcfast::runtime objc)
  add_dependencies(objcfast::plugin objcfast objcfast-linker)
  add_dependencies(objcfast::objcfast objcfast-root)
endif()
