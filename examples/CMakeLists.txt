cmake_minimum_required(VERSION 3.20)
project(uploader CXX)

set(CMAKE_CXX_STANDARD 20)
add_executable(uploader uploader.cpp)
