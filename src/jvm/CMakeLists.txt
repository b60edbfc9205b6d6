logwright_module(jvm DEPENDS base LIBRARIES PkgConfig::libdeflate absl::strings)
