find_package(benchmark REQUIRED)
find_package(Vulkan REQUIRED)

add_library(impasto_workloads STATIC measurements.cpp workloads.cpp)
target_link_libraries(impasto_workloads PUBLIC impasto_static impasto_base)
set(data "IMPASTO_DATA=\"${PROJECT_SOURCE_DIR}/data\"")

add_executable(impasto_bench main.cpp suite.cpp)
add_dependencies(impasto_bench impasto_cli)
target_link_libraries(impasto_bench PRIVATE impasto_workloads benchmark::benchmark)
target_compile_definitions(impasto_bench PRIVATE "${data}" "IMPASTO_COMMAND=\"$<TARGET_FILE:impasto_cli>\"")

add_executable(impasto_bench_loading flat_loading.cpp loading.cpp unity_loading.cpp)
target_link_libraries(impasto_bench_loading PRIVATE impasto_static impasto_unity)
target_compile_definitions(impasto_bench_loading
                           PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)

add_executable(impasto_registers amd_compiler.cpp registers.cpp)
target_link_libraries(impasto_registers PRIVATE impasto_workloads impasto_schedule ${GLSLANG_LIMITS}
                                                PkgConfig::glslang Threads::Threads Vulkan::Vulkan)
target_compile_definitions(impasto_registers PRIVATE "${data}")

add_executable(impasto_survey survey.cpp)
target_link_libraries(impasto_survey PRIVATE impasto_workloads CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(impasto_survey PRIVATE "${data}" "IMPASTO_VERSION=\"${PROJECT_VERSION}\"")

target_precompile_headers(impasto_workloads REUSE_FROM impasto_headers)
impasto_unoptimised(impasto_registers)

if(IMPASTO_SANITIZE)
  return()
endif()
# It fails if a workload's pictures differ. Times at this size mean nothing. Each way of drawing has
# kernels to compile, so only two workloads take all eight.
add_test(NAME Benchmark.RunsAtATinySize
         COMMAND impasto_bench --tiny "--benchmark_filter=/(auto|native)/|^(smoke|layers|tenfold|demo)/")
set_tests_properties(Benchmark.RunsAtATinySize PROPERTIES COST 100) # Long tests start first.
add_test(NAME Benchmark.LoadsATinyModelAndProject COMMAND impasto_bench_loading --tiny)
add_test(NAME Kernels.OfTheDemoFitInAGpusRegisters COMMAND impasto_registers --quick)
add_test(NAME Archive.RunsInABareRoot COMMAND "${PROJECT_SOURCE_DIR}/tests/archive_test" "${PROJECT_BINARY_DIR}")
set_tests_properties(Archive.RunsInABareRoot PROPERTIES SKIP_RETURN_CODE 77 COST 100
                     DEPENDS "Benchmark.RunsAtATinySize;Command.SelfTestPassesEveryCheck")
