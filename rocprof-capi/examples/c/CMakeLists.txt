cmake_minimum_required(VERSION 3.16)
project(kernel_times C)

find_package(rocprofiler-sdk 1.0 REQUIRED)

add_library(kernel_times SHARED kernel_times.c)
target_link_libraries(kernel_times PRIVATE rocprofiler-sdk::rocprofiler-sdk)
