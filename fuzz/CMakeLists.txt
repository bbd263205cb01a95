add_library(impasto_fuzz_targets STATIC targets.cpp)
target_include_directories(impasto_fuzz_targets PUBLIC .)
target_compile_definitions(impasto_fuzz_targets
                           PRIVATE "IMPASTO_SEEDS=\"${CMAKE_CURRENT_SOURCE_DIR}/seeds\"")
target_link_libraries(impasto_fuzz_targets PRIVATE impasto_base impasto_plan impasto_scene_file)
target_link_libraries(impasto_tests PRIVATE impasto_fuzz_targets) # They replay the kept cases.

# Only clang links this; scripts/fuzz builds it.
add_executable(impasto_fuzz EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(impasto_fuzz PRIVATE impasto_fuzz_targets)
target_link_options(impasto_fuzz PRIVATE -fsanitize=fuzzer)
