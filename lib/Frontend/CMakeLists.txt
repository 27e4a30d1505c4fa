awaitlens_library(Frontend awaitlensClang awaitlensExtract awaitlensLayout)
set_source_files_properties(Invocation.cpp PROPERTIES COMPILE_DEFINITIONS
  "AWAITLENS_CLANG=\"${LLVM_TOOLS_BINARY_DIR}/clang++\";AWAITLENS_RESOURCE_DIR=\"${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}\"")
target_precompile_headers(awaitlensFrontend PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/ExprCXX.h> <clang/Frontend/CompilerInstance.h>)
target_compile_options(awaitlensFrontend PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
