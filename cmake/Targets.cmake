# Where Clang's own headers are. A relative path starts at the program's folder.
if(AWAITLENS_STANDALONE)
  set(resources ../lib/awaitlens/clang)
  set(clang_program clang++)
  # The linker takes from them only what is used.
  file(GLOB llvm_libraries ${LLVM_LIBRARY_DIR}/libLLVM*.a)
  file(GLOB clang_libraries ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a)
  list(APPEND llvm_libraries z zstd pthread dl rt -Wl,--gc-sections,--as-needed)
else()
  set(resources ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})
  set(clang_program ${LLVM_TOOLS_BINARY_DIR}/clang++)
  set(llvm_libraries LLVM)
  find_library(clang_libraries clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
endif()

add_library(awaitlensSupport INTERFACE)
target_include_directories(awaitlensSupport INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(awaitlensSupport SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
# libstdc++ 12's stable_sort calls a function that it deprecates itself.
target_compile_options(awaitlensSupport INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated-declarations)
target_link_libraries(awaitlensSupport INTERFACE ${llvm_libraries})

add_library(awaitlensClang INTERFACE)
target_link_libraries(awaitlensClang INTERFACE ${clang_libraries} awaitlensSupport)

# awaitlens_library(NAME [DEPENDENCY...]) builds the current folder's sources.
function(awaitlens_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(awaitlens${name} STATIC ${sources})
  target_link_libraries(awaitlens${name} PUBLIC awaitlensSupport ${ARGN})
  # This saves a third of a build from nothing. Others gain more from ccache, which
  # does not cache what uses a precompiled header.
  if(AWAITLENS_STANDALONE)
    target_precompile_headers(awaitlens${name} PRIVATE <Model/Result.h> <Model/UnitRequest.h>
      <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/SetVector.h> <llvm/ADT/StringExtras.h>
      <llvm/ADT/StringMap.h> <llvm/Support/Error.h> <llvm/Support/FileSystem.h> <set>)
  endif()
endfunction()

# Clang's AST headers cost ten seconds in each file that includes them.
function(awaitlens_precompile_clang target)
  target_precompile_headers(${target} PRIVATE <clang/AST/ASTContext.h> <clang/AST/Attr.h>
    <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Basic/SourceManager.h> ${ARGN})
  target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
endfunction()

# awaitlens_embed(TARGET FUNCTION FILE...) defines, in namespace awaitlens,
#   std::vector<EmbeddedFile> FUNCTION();
# which gives the files' names and contents. See lib/Model/EmbeddedFile.h.
function(awaitlens_embed target function)
  set(entries "")
  set(arrays "")
  set(files "")
  set(index 0)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    string(APPEND arrays "static const unsigned char File${index}[] = {\n#embed \"${file}\"\n};\n")
    string(APPEND entries
      "    {\"${name}\", {reinterpret_cast<const char *>(File${index}), sizeof File${index}}},\n")
    list(APPEND files ${file})
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  # ccache does not follow #embed, but it does follow this header.
  set(digest ${CMAKE_CURRENT_BINARY_DIR}/${function}Digest.h)
  add_custom_command(OUTPUT ${digest}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${digest} "-DFILES=${files}"
            -P ${PROJECT_SOURCE_DIR}/cmake/Digest.cmake
    DEPENDS ${files}
    VERBATIM)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "@function@Digest.h"
#include "Model/EmbeddedFile.h"
#pragma clang diagnostic ignored "-Wc23-extensions"
namespace awaitlens {
@arrays@
std::vector<EmbeddedFile> @function@() {
  return {
@entries@  };
}
}
]])
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS ${digest} SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
