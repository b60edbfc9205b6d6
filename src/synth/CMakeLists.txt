logwright_module(synth DEPENDS labels LIBRARIES TBB::tbb PkgConfig::libdeflate PkgConfig::libzstd
                                                 PkgConfig::libxxhash nlohmann_json::nlohmann_json)
logwright_embed(synth value_table values/values.tsv)
