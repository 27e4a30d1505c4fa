file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(awaitlens ${sources})
target_link_libraries(awaitlens PRIVATE awaitlensDriver awaitlensHtml)
# The cache tells builds apart by this.
target_link_options(awaitlens PRIVATE LINKER:--build-id=sha1)
set_source_files_properties(Main.cpp PROPERTIES
  COMPILE_DEFINITIONS "AWAITLENS_VERSION=\"${PROJECT_VERSION}\"")
