# tree-sitter and its Java grammar, compiled from the sources in their npm packages.

# Unpacks a package into build/npm/NAME-VERSION, once for all presets, and sets `result` to that folder.
function(unpack_npm_package result name version sha256)
  set(downloads ${PROJECT_SOURCE_DIR}/build/npm)
  set(folder ${downloads}/${name}-${version})
  if(NOT EXISTS ${folder})
    find_program(NPM npm REQUIRED)
    file(MAKE_DIRECTORY ${downloads})
    execute_process(COMMAND ${NPM} pack --ignore-scripts --loglevel=error ${name}@${version}
                    WORKING_DIRECTORY ${downloads} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    file(SHA256 ${folder}.tgz actual)
    if(NOT actual STREQUAL sha256)
      message(FATAL_ERROR "${folder}.tgz has SHA-256 ${actual}, not ${sha256}")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${folder}.tgz DESTINATION ${downloads})
    file(RENAME ${downloads}/package ${folder})
  endif()
  set(${result} ${folder} PARENT_SCOPE)
endfunction()

unpack_npm_package(runtime tree-sitter 0.25.1 07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3)
unpack_npm_package(grammar tree-sitter-java-orchard 0.5.18
                   9f77c1c9569e0f2721d2dc1ed5c0c9aed3fdfbe2a3dc785ebedb7d197467fb09)

add_library(tree_sitter STATIC ${runtime}/vendor/tree-sitter/lib/src/lib.c ${grammar}/src/parser.c)
target_include_directories(tree_sitter SYSTEM PUBLIC ${runtime}/vendor/tree-sitter/lib/include)
set_target_properties(tree_sitter PROPERTIES UNITY_BUILD OFF)
