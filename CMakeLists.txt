cmake_minimum_required(VERSION 3.22)
project(logwright VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
option(LOGWRIGHT_MIMALLOC "Allocate with mimalloc" ON)

include(cmake/Toolchain.cmake)
include(cmake/Libraries.cmake)
include(cmake/TreeSitter.cmake)
include(cmake/Modules.cmake)

file(GLOB module_lists CONFIGURE_DEPENDS src/*/CMakeLists.txt)
foreach(list IN LISTS module_lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

enable_testing()
add_subdirectory(tests)
