logwright_module(lsp DEPENDS base logging java model suggest LIBRARIES nlohmann_json::nlohmann_json Threads::Threads)
# Its time goes to the networks, and optimising the JSON templates would only slow the build.
set_source_files_properties(server.cc PROPERTIES COMPILE_OPTIONS -O1)
