find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS Support/*.cpp)
add_library(awaitlensTestSupport STATIC ${support})
target_include_directories(awaitlensTestSupport PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(awaitlensTestSupport PUBLIC
  awaitlensSupport nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
# Optimising the tests would double the build's time and gain nothing.
target_compile_options(awaitlensTestSupport PUBLIC -O0)
# LLVM's include folder may hold libc++'s cxxabi.h, which clashes with libstdc++.
target_compile_definitions(awaitlensTestSupport PUBLIC GTEST_HAS_CXXABI_H_=0)
set_source_files_properties(Support/Paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "AWAITLENS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";AWAITLENS_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

# awaitlens_tests(NAME [DEPENDENCY...]) builds the current folder's *Test.cpp.
function(awaitlens_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}Tests ${sources})
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name}Tests PRIVATE awaitlensTestSupport ${ARGN})
  gtest_discover_tests(${name}Tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
