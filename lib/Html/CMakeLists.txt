if(NOT LLVM_ENABLE_ZLIB)
  message(FATAL_ERROR "The HTML report needs an LLVM that was built with zlib.")
endif()
find_program(NODE_PROGRAM node REQUIRED)
find_program(NPM_PROGRAM npm REQUIRED)

# The page is bundled in a copy of viewer/, so that building leaves the source
# tree alone and installs none of the test tools.
set(viewer ${PROJECT_SOURCE_DIR}/viewer)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/viewer)
set(manifest ${viewer}/package.json ${viewer}/package-lock.json)
set(recipe ${viewer}/bundle.js ${viewer}/tsconfig.json ${viewer}/NOTICES.md)
set(installed ${copy}/node_modules/.package-lock.json)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page.html)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${viewer}/src/*)
file(MAKE_DIRECTORY ${copy})

add_custom_command(OUTPUT ${installed}
  COMMAND ${CMAKE_COMMAND} -E copy ${manifest} .
  COMMAND ${NPM_PROGRAM} ci --omit=dev --ignore-scripts --prefer-offline
          --no-audit --no-fund --loglevel=error
  DEPENDS ${manifest}
  WORKING_DIRECTORY ${copy}
  COMMENT "Installing the viewer's libraries"
  VERBATIM)

add_custom_command(OUTPUT ${page}
  COMMAND ${CMAKE_COMMAND} -E rm -rf src
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${viewer}/src src
  COMMAND ${CMAKE_COMMAND} -E copy ${recipe} .
  COMMAND ${NODE_PROGRAM} bundle.js ${page}
  DEPENDS ${installed} ${recipe} ${sources}
  WORKING_DIRECTORY ${copy}
  COMMENT "Bundling the viewer"
  VERBATIM)

awaitlens_library(Html awaitlensReport awaitlensModel)
awaitlens_embed(awaitlensHtml embeddedViewer ${page})
