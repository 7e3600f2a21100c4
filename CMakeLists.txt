cmake_minimum_required(VERSION 4.4)

include(cmake/LocateClang.cmake)
# The build then needs no compiler but the one that it extends.
if(NOT DEFINED CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  set(CMAKE_C_COMPILER "${OBJCFAST_CLANG}")
endif()
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER "${OBJCFAST_CLANG}++")
endif()

project(objcfast
  VERSION 0.4.0
  DESCRIPTION "A Clang plugin and runtime for fast Objective-C on Linux"
  LANGUAGES C CXX)

# A suffix goes to the language that was enabled last, and C claims .m. An enclosing project that
# compiles it as Objective-C must get it back.
foreach(language OBJCXX OBJC)
  if(CMAKE_${language}_COMPILER_LOADED)
    unset(CMAKE_${language}_COMPILER_LOADED)
    enable_language(${language})
  endif()
endforeach()

foreach(language C CXX)
  if(CMAKE_${language}_COMPILER_ID STREQUAL "GNU" AND CMAKE_${language}_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "objcfast builds with its own Clang or with GCC 16, "
                        "not with GCC ${CMAKE_${language}_COMPILER_VERSION}.")
  endif()
  set(CMAKE_${language}_STANDARD 23)
  set(CMAKE_${language}_STANDARD_REQUIRED ON)
endforeach()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

option(OBJCFAST_WERROR "Treat warnings as errors" OFF)
set(OBJCFAST_TARGET "" CACHE STRING "Cross-build the libraries for this triple: aarch64-linux-gnu")
set(OBJCFAST_SANITIZE "" CACHE STRING "Sanitize the libraries: address,undefined or thread")
set(OBJCFAST_RUNTIME_FLAGS "" CACHE STRING "More Clang flags for the libraries")

set(OBJCFAST_WARNINGS -Wall -Wextra)
if(OBJCFAST_WERROR)
  list(APPEND OBJCFAST_WARNINGS -Werror)
endif()

# What every program that uses these libraries must be built with, too.
set(OBJCFAST_ABI_FLAGS "")
if(OBJCFAST_TARGET)
  list(APPEND OBJCFAST_ABI_FLAGS "--target=${OBJCFAST_TARGET}")
  string(REGEX REPLACE "-.*" "" OBJCFAST_PROCESSOR "${OBJCFAST_TARGET}")
else()
  set(OBJCFAST_PROCESSOR "${CMAKE_SYSTEM_PROCESSOR}")
endif()
if(OBJCFAST_SANITIZE)
  # The `function` check does not apply: the language calls each IMP through another type.
  list(APPEND OBJCFAST_ABI_FLAGS
    -gline-tables-only "-fsanitize=${OBJCFAST_SANITIZE}" -fno-sanitize=function -fno-sanitize-recover=all)
endif()

set(OBJCFAST_PROCESSORS x86_64 aarch64)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT OBJCFAST_PROCESSOR IN_LIST OBJCFAST_PROCESSORS)
  message(FATAL_ERROR "objcfast runs on Linux on x86_64 and aarch64, "
                      "not on ${CMAKE_SYSTEM_NAME} on ${OBJCFAST_PROCESSOR}.")
endif()

# The build tree has the installed layout, so the drivers work in both.
set(OBJCFAST_LIB_DIR "${PROJECT_BINARY_DIR}/lib/objcfast")
set(OBJCFAST_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include/objcfast")
file(MAKE_DIRECTORY "${OBJCFAST_LIB_DIR}" "${PROJECT_BINARY_DIR}/include" "${PROJECT_BINARY_DIR}/bin")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/runtime/include" "${OBJCFAST_INCLUDE_DIR}" SYMBOLIC)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME objcfast)
include(cmake/ClangRules.cmake)
include(cmake/Runtime.cmake)
include(cmake/Plugin.cmake)
include(cmake/Tools.cmake)
include(cmake/Package.cmake)
include(cmake/Foundation.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Debian.cmake)
  include(cmake/Tests.cmake)
endif()
