logwright_module(lsp DEPENDS base logging java model suggest LIBRARIES nlohmann_json::nlohmann_json Threads::Threads)
