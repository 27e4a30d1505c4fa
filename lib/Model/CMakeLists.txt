awaitlens_library(Model)
set_source_files_properties(Identification.cpp PROPERTIES
  COMPILE_DEFINITIONS "AWAITLENS_VERSION=\"${PROJECT_VERSION}\"")
