find_package(benchmark REQUIRED)

add_executable(impasto_bench main.cpp measurements.cpp suite.cpp workloads.cpp)
add_dependencies(impasto_bench impasto_cli)
target_link_libraries(impasto_bench PRIVATE impasto_static impasto_base benchmark::benchmark)
target_compile_definitions(
  impasto_bench PRIVATE "IMPASTO_DEMO=\"${PROJECT_SOURCE_DIR}/data/demo/courtyard.yaml\""
                        "IMPASTO_SHADERS=\"${PROJECT_SOURCE_DIR}/data/gallery/shaders/\""
                        "IMPASTO_COMMAND=\"$<TARGET_FILE:impasto_cli>\"")

# It fails if a workload's pictures differ. Times at this size mean nothing.
add_test(NAME Benchmark.RunsAtATinySize COMMAND impasto_bench --tiny)

add_executable(impasto_bench_loading loading.cpp)
target_link_libraries(impasto_bench_loading PRIVATE impasto_scene)
target_compile_definitions(impasto_bench_loading
                           PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
add_test(NAME Benchmark.LoadsATinyModel COMMAND impasto_bench_loading --tiny)
