awaitlens_library(Model)
