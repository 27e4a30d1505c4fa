awaitlens_library(Driver awaitlensPolicy awaitlensSizes)
target_link_libraries(awaitlensDriver PRIVATE
  awaitlensChecks awaitlensClang awaitlensFrontend)
# Clang warns about libstdc++ 12's own stable_sort.
target_compile_options(awaitlensDriver PRIVATE -Wno-deprecated-declarations)
