awaitlens_library(Frontend awaitlensClang awaitlensExtract awaitlensLayout)
set_source_files_properties(Invocation.cpp PROPERTIES COMPILE_DEFINITIONS
  "AWAITLENS_CLANG=\"${clang_program}\";AWAITLENS_RESOURCE_DIR=\"${resources}\"")
awaitlens_precompile_clang(awaitlensFrontend <clang/Frontend/CompilerInstance.h>)
