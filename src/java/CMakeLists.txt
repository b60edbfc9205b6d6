logwright_module(java DEPENDS base logging LIBRARIES tree_sitter)
