logwright_module(suggest DEPENDS base logging java model)
