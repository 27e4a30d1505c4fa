awaitlens_library(Sizes awaitlensModel)
# Clang warns about libstdc++ 12's own stable_sort.
target_compile_options(awaitlensSizes PRIVATE -Wno-deprecated-declarations)
