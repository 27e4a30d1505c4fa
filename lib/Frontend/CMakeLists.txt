awaitlens_library(Frontend awaitlensClang awaitlensExtract awaitlensLayout)
set_source_files_properties(Invocation.cpp PROPERTIES COMPILE_DEFINITIONS
  "AWAITLENS_CLANG=\"${LLVM_TOOLS_BINARY_DIR}/clang++\";AWAITLENS_RESOURCE_DIR=\"${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}\"")
awaitlens_precompile_clang(awaitlensFrontend <clang/Frontend/CompilerInstance.h>)
