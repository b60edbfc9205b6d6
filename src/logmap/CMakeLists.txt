logwright_module(logmap DEPENDS jvm logging)
