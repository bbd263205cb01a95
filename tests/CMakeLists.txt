find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(impasto_tests ${sources})
add_dependencies(impasto_tests impasto_cli)
target_include_directories(impasto_tests PRIVATE support)
target_link_libraries(impasto_tests PRIVATE impasto impasto_hlsl impasto_pipeline impasto_shaderlab
                                            GTest::gmock_main nlohmann_json::nlohmann_json rapidcheck)
target_compile_definitions(impasto_tests PRIVATE "IMPASTO_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\""
                                                 "IMPASTO_COMMAND=\"$<TARGET_FILE:impasto_cli>\"")
gtest_discover_tests(impasto_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
