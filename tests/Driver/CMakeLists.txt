awaitlens_tests(Driver awaitlensDriver)
add_dependencies(DriverTests awaitlens)
target_precompile_headers(DriverTests PRIVATE <gtest/gtest.h> <llvm/Support/Error.h>)
target_compile_options(DriverTests PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
