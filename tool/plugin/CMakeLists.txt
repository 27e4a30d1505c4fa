add_library(awaitlens-plugin MODULE Plugin.cpp Traces.cpp)
set_target_properties(awaitlens-plugin PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/awaitlens)
target_compile_definitions(awaitlens-plugin PRIVATE
  AWAITLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(awaitlens-plugin PRIVATE
  awaitlensConfig awaitlensDriver awaitlensFrontend awaitlensReport)
