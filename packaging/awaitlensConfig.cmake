# find_package(awaitlens) gives the imported targets awaitlens::awaitlens,
# awaitlens::plugin and awaitlens::tidy, and the function below.
if(CMAKE_VERSION VERSION_LESS 3.20)
  set(awaitlens_FOUND FALSE)
  set(awaitlens_NOT_FOUND_MESSAGE "awaitlens needs CMake 3.20 or later.")
  return()
endif()
cmake_policy(VERSION 3.20...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/awaitlensTargets.cmake")

# awaitlens_analyze(<target> [OPTIONS <flag>...] [LINT_OPTIONS <flag>...])
#
# Adds the target <target>-awaitlens-report, which writes <target>-awaitlens.html
# in the current build folder, and the test <target>-awaitlens-lint. OPTIONS go
# to both commands. Relative paths start at the current source folder.
function(awaitlens_analyze target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OPTIONS;LINT_OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "awaitlens_analyze: put OPTIONS or LINT_OPTIONS before "
      "'${arg_UNPARSED_ARGUMENTS}'.")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "awaitlens_analyze: '${target}' is not a target.")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "awaitlens_analyze needs a compilation database, which "
      "only the Ninja and Makefile generators write.")
  endif()

  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  # Sources may still be added, so they are listed when configuring ends.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
    CALL _awaitlens_list_sources [[${target}]])")
  set(sources "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},AWAITLENS_SOURCES>>")
  set(input -p "${CMAKE_BINARY_DIR}" ${arg_OPTIONS}
    "$<FILTER:${sources},INCLUDE,\\.(C|c\\+\\+|cc|ccm|cpp|cppm|cxx|cxxm|ixx)$>")

  add_custom_target(${target}-awaitlens-report
    COMMAND awaitlens::awaitlens report ${input}
      -o "${CMAKE_CURRENT_BINARY_DIR}/${target}-awaitlens.html"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND_EXPAND_LISTS VERBATIM)
  # Building the target generates the sources and headers that it needs.
  add_dependencies(${target}-awaitlens-report ${target})

  add_test(NAME ${target}-awaitlens-lint
    COMMAND awaitlens::awaitlens lint ${input} ${arg_LINT_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND_EXPAND_LISTS)
  set_tests_properties(${target}-awaitlens-lint PROPERTIES LABELS awaitlens)
  # CTest finds a test only if each folder on the way to it enables testing.
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
  while(folder)
    cmake_language(DEFER DIRECTORY "${folder}" CALL enable_testing)
    get_directory_property(folder DIRECTORY "${folder}" PARENT_DIRECTORY)
  endwhile()
endfunction()

# As in CMake, a relative source is in the source folder, or else is generated
# in the build folder.
function(_awaitlens_list_sources target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(source_dir ${target} SOURCE_DIR)
  get_target_property(binary_dir ${target} BINARY_DIR)
  if(NOT sources)
    set(sources "")
  endif()
  get_property(module_sets TARGET ${target} PROPERTY CXX_MODULE_SETS)
  foreach(name IN LISTS module_sets)
    get_property(modules TARGET ${target} PROPERTY CXX_MODULE_SET_${name})
    list(APPEND sources ${modules})
  endforeach()
  set(paths "")
  foreach(source IN LISTS sources)
    if(IS_ABSOLUTE "${source}" OR source MATCHES "[<>]")
      list(APPEND paths "${source}")
    elseif(EXISTS "${source_dir}/${source}")
      list(APPEND paths "${source_dir}/${source}")
    else()
      list(APPEND paths "${binary_dir}/${source}")
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES AWAITLENS_SOURCES "${paths}")
endfunction()
