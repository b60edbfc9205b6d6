logwright_module(jvm DEPENDS base LIBRARIES PkgConfig::libdeflate absl::strings)
logwright_embed(jvm jdk_table_text jdk/jdk_table.txt)
