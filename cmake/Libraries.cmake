# The libraries that modules may name. scripts/lib/packages.txt lists their Debian packages.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

foreach(name libdeflate libzstd libxxhash tomlplusplus)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${name})
endforeach()

if(LOGWRIGHT_MIMALLOC)
  find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
endif()
