# Each command registers itself, so these objects are always linked whole.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/Main\\.cpp$")
add_library(awaitlensCommands OBJECT ${sources})
target_include_directories(awaitlensCommands PUBLIC .)
target_link_libraries(awaitlensCommands PUBLIC awaitlensDriver awaitlensHtml awaitlensShrink
  awaitlensInspect awaitlensLsp)

add_executable(awaitlens Main.cpp)
target_link_libraries(awaitlens PRIVATE awaitlensCommands)
target_compile_definitions(awaitlens PRIVATE "AWAITLENS_VERSION=\"${PROJECT_VERSION}\"")
# The cache tells builds apart by this.
target_link_options(awaitlens PRIVATE LINKER:--build-id=sha1)
# Clang allocates so often that this saves about 15% of a run.
find_library(JEMALLOC_LIBRARY jemalloc REQUIRED)
target_link_libraries(awaitlens PRIVATE
  -Wl,--push-state,--no-as-needed ${JEMALLOC_LIBRARY} -Wl,--pop-state)
