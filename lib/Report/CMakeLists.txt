awaitlens_library(Report awaitlensJson awaitlensSizes)

file(GLOB rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/rules/*.md)
awaitlens_embed(awaitlensReport embeddedRuleTexts ${rules})
