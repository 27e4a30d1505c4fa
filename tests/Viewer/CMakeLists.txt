# The browser tests are in viewer/test, beside the tools that they import.
set(viewer ${PROJECT_SOURCE_DIR}/viewer)
set(installed ${viewer}/node_modules/.package-lock.json)

add_custom_command(OUTPUT ${installed}
  COMMAND ${NPM_PROGRAM} ci --include=dev --ignore-scripts --prefer-offline
          --no-audit --no-fund --loglevel=error
  DEPENDS ${viewer}/package-lock.json
  WORKING_DIRECTORY ${viewer}
  COMMENT "Installing the viewer's test tools"
  VERBATIM)
add_custom_target(ViewerTests ALL DEPENDS ${installed})

file(GLOB files CONFIGURE_DEPENDS ${viewer}/test/*.test.js)
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME Viewer.${name} COMMAND ${NODE_PROGRAM} ${file})
  set_tests_properties(Viewer.${name} PROPERTIES
    ENVIRONMENT AWAITLENS=$<TARGET_FILE:awaitlens>)
endforeach()
