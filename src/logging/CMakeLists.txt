logwright_module(logging DEPENDS base)
