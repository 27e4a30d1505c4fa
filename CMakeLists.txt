cmake_minimum_required(VERSION 3.25)
project(awaitlens VERSION 0.2.0 LANGUAGES C CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "awaitlens is built with Clang 22, not ${CMAKE_CXX_COMPILER}. Run "
    "scripts/build, or configure a fresh folder with -DCMAKE_CXX_COMPILER=clang++-22.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

option(AWAITLENS_BUILD_TESTS "Build the tests" ON)
option(AWAITLENS_STANDALONE "Link LLVM into the program, and leave out the plugins" OFF)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(nlohmann_json 3.11 REQUIRED)

include(cmake/Targets.cmake)

# Each folder under lib/ is one target. docs/code-map.md says what each may know.
file(GLOB layers CONFIGURE_DEPENDS lib/*/CMakeLists.txt)
foreach(layer IN LISTS layers)
  cmake_path(GET layer PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
add_subdirectory(tool)
if(NOT AWAITLENS_STANDALONE)
  add_subdirectory(tool/plugin)
  add_subdirectory(tool/tidy)
endif()
add_subdirectory(packaging)

if(AWAITLENS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
