cmake_minimum_required(VERSION 4.4)
project(sample C OBJC)

find_package(objcfast 0.1 REQUIRED)

add_executable(sample main.m report.c)
target_link_libraries(sample PRIVATE objcfast::objcfast)
