awaitlens_library(Report awaitlensConfig awaitlensModel)
target_link_libraries(awaitlensReport PRIVATE nlohmann_json::nlohmann_json)
set_source_files_properties(Sarif.cpp PROPERTIES
  COMPILE_DEFINITIONS "AWAITLENS_VERSION=\"${PROJECT_VERSION}\"")

file(GLOB rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/rules/*.md)
awaitlens_embed(awaitlensReport embeddedRuleTexts ${rules})
