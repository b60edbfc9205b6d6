# logwright_module(NAME [DEPENDS module...] [LIBRARIES library...])
#
# Makes the library lw_NAME of every .cc file below the calling folder. A module sees the headers of the
# modules that it depends on and no others, so a forbidden include fails the build. LIBRARIES are private.
function(logwright_module name)
  cmake_parse_arguments(ARG "" "" "DEPENDS;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(lw_${name} STATIC ${sources})

  set(view ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${name} SYMBOLIC)
  target_include_directories(lw_${name} PUBLIC ${view})

  list(TRANSFORM ARG_DEPENDS PREPEND lw_)
  target_link_libraries(lw_${name} PUBLIC ${ARG_DEPENDS} PRIVATE ${ARG_LIBRARIES})
endfunction()

# logwright_embed(MODULE FUNCTION FILE)
#
# Compiles FILE into a module. Declare `std::string_view FUNCTION();` in namespace logwright::MODULE to
# read it.
function(logwright_embed module function file)
  get_filename_component(EMBED_PATH ${file} ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${EMBED_PATH})
  file(SHA256 ${EMBED_PATH} EMBED_HASH)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cc)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cc.in ${source} @ONLY)
  target_sources(lw_${module} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
