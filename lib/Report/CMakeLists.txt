awaitlens_library(Report awaitlensConfig awaitlensModel)
target_link_libraries(awaitlensReport PRIVATE nlohmann_json::nlohmann_json)

file(GLOB rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/rules/*.md)
awaitlens_embed(awaitlensReport embeddedRuleTexts ${rules})
