# What `cmake --install` and CPack put together.
include(CMakePackageConfigHelpers)

add_executable(awaitlens-docgen Completion.cpp Generate.cpp ManPage.cpp)
set_target_properties(awaitlens-docgen PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(awaitlens-docgen PRIVATE awaitlensCommands)
awaitlens_embed(awaitlens-docgen embeddedTemplates
  awaitlens.1.in awaitlens.bash.in awaitlens.zsh.in)

if(AWAITLENS_STANDALONE)
  set(programs awaitlens)
  set_target_properties(awaitlens PROPERTIES INSTALL_RPATH $ORIGIN/../lib/awaitlens)
  install(DIRECTORY ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
    DESTINATION bin/${resources})
else()
  set(programs awaitlens awaitlens-plugin awaitlens-tidy)
  # LLVM is found where it was at build time, wherever this tree is moved to.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})
  set_target_properties(awaitlens-plugin PROPERTIES EXPORT_NAME plugin)
  set_target_properties(awaitlens-tidy PROPERTIES EXPORT_NAME tidy)
endif()

set(generated awaitlens.1 awaitlens.bash awaitlens.zsh)
add_custom_command(OUTPUT ${generated} COMMAND awaitlens-docgen DEPENDS awaitlens-docgen)
add_custom_target(installable ALL DEPENDS ${generated})
add_dependencies(installable ${programs})

install(TARGETS ${programs} EXPORT awaitlensTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib/awaitlens)

set(here ${CMAKE_CURRENT_BINARY_DIR})
write_basic_package_version_file(awaitlensConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT awaitlensTargets NAMESPACE awaitlens:: DESTINATION lib/cmake/awaitlens)
install(FILES awaitlensConfig.cmake ${here}/awaitlensConfigVersion.cmake
  DESTINATION lib/cmake/awaitlens)

install(FILES ../docs/schema.json awaitlens-gdb.py DESTINATION share/awaitlens)
install(FILES ${here}/awaitlens.1 DESTINATION share/man/man1)
install(FILES ${here}/awaitlens.bash RENAME awaitlens
  DESTINATION share/bash-completion/completions)
install(FILES ${here}/awaitlens.zsh RENAME _awaitlens
  DESTINATION share/zsh/vendor-completions)
install(FILES ../LICENSE RENAME copyright DESTINATION share/doc/awaitlens)
install(FILES ../CHANGELOG.md ../viewer/NOTICES.md DESTINATION share/doc/awaitlens)
install(DIRECTORY ../docs/ DESTINATION share/doc/awaitlens)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The awaitlens project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "frame sizes and lifetime bugs of C++20 coroutines")
set(CPACK_PACKAGE_DESCRIPTION
  "Shows what each coroutine keeps across its suspensions, how the compiler lays
out its frame, and which borrows can dangle. Includes a clang-tidy module and
a Clang plugin.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Parsing needs Clang's built-in headers and a standard library's.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libllvm${LLVM_VERSION_MAJOR}, libclang-common-${LLVM_VERSION_MAJOR}-dev, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "clang-${LLVM_VERSION_MAJOR}, clang-tidy-${LLVM_VERSION_MAJOR}, g++")
include(CPack)
