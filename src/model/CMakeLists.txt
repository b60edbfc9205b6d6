find_library(DNNL_LIBRARY dnnl REQUIRED)
find_path(DNNL_INCLUDE_DIR oneapi/dnnl/dnnl.h REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

logwright_module(model DEPENDS base LIBRARIES ${DNNL_LIBRARY} ${OpenMP_CXX_LIBRARIES} nlohmann_json::nlohmann_json)
target_include_directories(lw_model SYSTEM PRIVATE ${DNNL_INCLUDE_DIR})
set_source_files_properties(kernels.cc PROPERTIES COMPILE_OPTIONS "-O3;-fopenmp-simd;-fno-math-errno;-fno-trapping-math")
logwright_embed(model shipped_weights ${PROJECT_SOURCE_DIR}/models/suggest.safetensors)
