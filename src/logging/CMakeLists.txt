logwright_module(logging DEPENDS base LIBRARIES PkgConfig::tomlplusplus)
logwright_embed(logging builtin_apis apis.toml)
