add_library(awaitlens-tidy MODULE Reparse.cpp TidyModule.cpp)
set_target_properties(awaitlens-tidy PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/awaitlens)
target_link_libraries(awaitlens-tidy PRIVATE
  awaitlensClang awaitlensLink awaitlensConfig awaitlensDriver awaitlensExtract)
