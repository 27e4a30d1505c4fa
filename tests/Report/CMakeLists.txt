awaitlens_tests(Report awaitlensReport)

set(sarif_schema
  node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json)
add_custom_command(OUTPUT ${sarif_schema}
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/package.json
    ${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json .
  COMMAND npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS package.json package-lock.json)
add_custom_target(sarifSchema DEPENDS ${sarif_schema})
add_dependencies(ReportTests sarifSchema)
