cmake_minimum_required(VERSION 3.25)
project(impasto_examples LANGUAGES CXX)

if(NOT TARGET impasto::impasto)
  find_package(impasto 0.1 REQUIRED)
endif()
find_package(GTest REQUIRED)

add_executable(overdraw_budget overdraw_budget.cpp)
target_link_libraries(overdraw_budget PRIVATE impasto::impasto GTest::gtest_main)
target_compile_definitions(overdraw_budget PRIVATE "SCENES=\"${PROJECT_SOURCE_DIR}/../data/tutorial\"")

add_executable(frame_by_hand frame_by_hand.cpp)
target_link_libraries(frame_by_hand PRIVATE impasto::impasto)
