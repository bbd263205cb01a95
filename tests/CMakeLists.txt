find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(impasto_test_support STATIC ${support})
target_include_directories(impasto_test_support PUBLIC support)
target_link_libraries(
  impasto_test_support PUBLIC impasto_static impasto_lowering impasto_pipeline impasto_reference impasto_selftest
                              impasto_variants GTest::gmock_main nlohmann_json::nlohmann_json rapidcheck)
target_compile_definitions(impasto_test_support PUBLIC "IMPASTO_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_precompile_headers(impasto_test_support PRIVATE ${common_headers} <random> <gmock/gmock.h> <nlohmann/json.hpp>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(impasto_tests ${sources})
set_property(TARGET impasto_tests PROPERTY UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${folder})
endforeach()
add_dependencies(impasto_tests impasto_cli)
target_link_libraries(impasto_tests PRIVATE impasto_test_support impasto_plan impasto_shadergraph impasto_trim impasto_unity_scene impasto_viewer)
target_compile_definitions(impasto_tests PRIVATE "IMPASTO_COMMAND=\"$<TARGET_FILE:impasto_cli>\"")
# To share a precompiled header, the two must have the same options.
target_precompile_headers(impasto_tests REUSE_FROM impasto_test_support)
set_target_properties(impasto_tests impasto_test_support PROPERTIES POSITION_INDEPENDENT_CODE OFF)
impasto_unoptimised(impasto_tests impasto_test_support)

set(cache ENVIRONMENT "IMPASTO_CACHE=${PROJECT_BINARY_DIR}/cache")
gtest_discover_tests(impasto_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES ${cache})

if(IMPASTO_INSTALL AND NOT IMPASTO_SANITIZE)
  add_test(NAME Package.ServesANewUser COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package_test" "${PROJECT_BINARY_DIR}")
  set_tests_properties(Package.ServesANewUser PROPERTIES ${cache} COST 100)
endif()
add_subdirectory(../examples examples EXCLUDE_FROM_ALL) # For scripts/lint.
