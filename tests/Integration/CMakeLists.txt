# These drive clang, clang-tidy, CMake and the shells from outside, so they are
# scripts. Debian's modules belong to Debian's Python.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM module)
  set(condition "")
  set(limits "")
  if(module MATCHES "^test_slow_")
    set(condition CONFIGURATIONS Slow)
    set(limits RUN_SERIAL ON TIMEOUT 3000)
  endif()
  file(STRINGS ${script} lines REGEX "^class |^    def test_")
  foreach(line IN LISTS lines)
    if(line MATCHES "^class ([A-Za-z]+)")
      set(suite ${CMAKE_MATCH_1})
    elseif(line MATCHES "def (test_[a-z0-9_]+)")
      set(name ${suite}.${CMAKE_MATCH_1})
      add_test(NAME ${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest ${module}.${name}
        ${condition}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
      set_tests_properties(${name} PROPERTIES ${limits}
        ENVIRONMENT AWAITLENS_BUILD_DIR=${PROJECT_BINARY_DIR}
        SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
    endif()
  endforeach()
endforeach()
