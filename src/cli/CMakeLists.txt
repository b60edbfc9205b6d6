# The front end may use every module.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*/CMakeLists.txt)
list(TRANSFORM modules REPLACE "/.*" "")
list(REMOVE_ITEM modules cli)
logwright_module(cli DEPENDS ${modules} LIBRARIES CLI11::CLI11)
target_compile_definitions(lw_cli PUBLIC LOGWRIGHT_VERSION="${PROJECT_VERSION}")
# The argument parser runs once, and optimising it would be the longest step of the build.
set_source_files_properties(command.cc PROPERTIES COMPILE_OPTIONS -O0)

# Each NAME_command.cc is a subcommand.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.cc)
list(TRANSFORM commands REPLACE "(.*)\\.cc" "LOGWRIGHT_COMMAND(add_\\1)\n")
list(JOIN commands "" commands)
file(CONFIGURE OUTPUT commands.inc CONTENT "${commands}")

add_executable(logwright main.cc)
target_include_directories(logwright PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(logwright PRIVATE ${MIMALLOC_LIBRARY} lw_cli)
set_target_properties(logwright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
