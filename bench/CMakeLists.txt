find_package(benchmark REQUIRED)

add_executable(impasto_bench main.cpp workloads.cpp)
target_link_libraries(impasto_bench PRIVATE impasto benchmark::benchmark fmt::fmt)

# It fails if a workload's pictures differ. Times at this size mean nothing.
add_test(NAME Benchmark.RunsAtATinySize COMMAND impasto_bench --tiny)
