awaitlens_library(Config awaitlensModel)

file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.yaml)
awaitlens_embed(awaitlensConfig embeddedModels ${models})
