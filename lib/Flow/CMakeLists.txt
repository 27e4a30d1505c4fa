awaitlens_library(Flow awaitlensModel)
# Its assertions cost little, and a unit that fails one is safer than a wrong verdict.
target_compile_options(awaitlensFlow PRIVATE -UNDEBUG -O2
  -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
