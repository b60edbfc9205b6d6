logwright_module(labels DEPENDS logmap LIBRARIES PkgConfig::tomlplusplus)
