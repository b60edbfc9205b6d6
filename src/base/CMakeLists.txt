logwright_module(base LIBRARIES TBB::tbb PkgConfig::libxxhash)
target_link_libraries(lw_base PUBLIC fmt::fmt absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
                                     absl::strings Threads::Threads)
