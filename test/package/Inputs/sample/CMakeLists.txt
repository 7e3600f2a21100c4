cmake_minimum_required(VERSION 3.21)
project(sample C OBJC)

if(OBJCFAST_URL)
  include(FetchContent)
  FetchContent_Declare(objcfast GIT_REPOSITORY "${OBJCFAST_URL}" GIT_TAG "${OBJCFAST_TAG}")
  FetchContent_MakeAvailable(objcfast)
else()
  find_package(objcfast 0.1 REQUIRED)
endif()

add_executable(sample main.m report.c)
target_link_libraries(sample PRIVATE objcfast::objcfast)
