cmake_minimum_required(VERSION 3.25)
project(impasto VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Graphics pipeline in compute shaders that explains overdraw")

option(IMPASTO_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(IMPASTO_INSTALL "Add the rules to install and to package" ${PROJECT_IS_TOP_LEVEL})
option(IMPASTO_WERROR "Treat warnings as errors" OFF)
option(IMPASTO_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(cmake/Dependencies.cmake)

if(NOT MSVC)
  # Contraction would change the bits of matrices, and of the tests' reference, between machines.
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                      $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
                      $<$<BOOL:${IMPASTO_WERROR}>:-Werror>)
endif()
if(IMPASTO_SANITIZE)
  # Clang takes GCC 12's own std::stable_sort for a use of something deprecated.
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr
                      -fno-sanitize-recover=all -fsanitize-address-use-after-return=never
                      -D_GLIBCXX_ASSERTIONS -Wno-deprecated-declarations)
  add_link_options(-fsanitize=address,undefined)
endif()

# A layer is a folder of host/. It sees the headers of the layers it links, and no others.
function(impasto_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "host/${name}/*.cpp")
  add_library(impasto_${name} STATIC ${sources})
  target_include_directories(impasto_${name} PUBLIC "host/${name}" include)
  target_link_libraries(impasto_${name} ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY impasto_layers impasto_${name})
  if(NOT name MATCHES "^(os|base)$")
    target_precompile_headers(impasto_${name} REUSE_FROM impasto_headers)
  endif()
endfunction()

# Compiles files into a layer, so that the binary runs from anywhere. Each entry is NAME=PATH.
function(impasto_embed layer function)
  list(TRANSFORM ARGN REPLACE "^[^=]*=(.*)" "\\1" OUTPUT_VARIABLE paths)
  list(JOIN ARGN "|" entries)
  set(output "${PROJECT_BINARY_DIR}/${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DENTRIES=${entries}" "-DOUTPUT=${output}" -DFUNCTION=${function}
            -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    DEPENDS ${paths} cmake/Embed.cmake
    VERBATIM)
  target_sources(impasto_${layer} PRIVATE "${output}")
  set_property(SOURCE "${output}" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Every layer reads these, so they are compiled once. Our own stay out: CMake would mark them as
# system headers, in which nothing warns.
set(common_headers <algorithm> <filesystem> <fstream> <functional> <map> <memory> <optional> <set> <span>
                   <sstream> <variant> <vector> <fmt/format.h> <glm/glm.hpp>)
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
add_library(impasto_headers OBJECT "${PROJECT_BINARY_DIR}/headers.cpp")
target_link_libraries(impasto_headers PRIVATE fmt::fmt glm::glm)
target_precompile_headers(impasto_headers PRIVATE ${common_headers})

# For code whose speed does not matter, and which takes longer to optimise than it ever runs.
function(impasto_unoptimised)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  endforeach()
endfunction()

# The layers, each after those that it uses. docs/architecture.md says what each is for.
impasto_layer(os)
impasto_layer(base PUBLIC impasto_os fmt::fmt glm::glm PRIVATE PkgConfig::utf8proc PkgConfig::xxhash)
impasto_layer(program PUBLIC impasto_base)
impasto_layer(states PUBLIC impasto_base)

# From files to a Frame. None of these sees OpenGL.
impasto_layer(geometry PUBLIC impasto_base)
impasto_layer(yaml PUBLIC impasto_base yaml-cpp)
impasto_layer(formats PUBLIC impasto_geometry
              PRIVATE assimp::assimp nlohmann_json::nlohmann_json PkgConfig::draco PkgConfig::stb
                      meshoptimizer::meshoptimizer TIFF::TIFF ${TIFFXX} ${TINYEXR})
impasto_layer(hlsl PUBLIC impasto_program)
impasto_layer(shaderlab PUBLIC impasto_states PRIVATE impasto_hlsl)
impasto_layer(shadergraph PUBLIC impasto_shaderlab PRIVATE impasto_hlsl nlohmann_json::nlohmann_json)
impasto_layer(unity PUBLIC impasto_formats impasto_shaderlab PRIVATE impasto_shadergraph PkgConfig::libyaml)
impasto_layer(particles PUBLIC impasto_geometry)
impasto_layer(sprites PUBLIC impasto_geometry PRIVATE PkgConfig::clipper)
impasto_layer(text PUBLIC impasto_sprites PRIVATE PkgConfig::freetype PkgConfig::utf8proc)
impasto_layer(unity_scene PUBLIC impasto_particles impasto_text impasto_unity)
impasto_layer(scene_file PUBLIC impasto_unity_scene impasto_yaml)
impasto_layer(lowering PUBLIC impasto_hlsl
              PRIVATE ${GLSLANG_LIMITS} cereal::cereal PkgConfig::glslang spirv-cross-glsl Threads::Threads)
impasto_layer(variants PUBLIC impasto_hlsl impasto_shaderlab PRIVATE impasto_lowering)
impasto_layer(renderers PUBLIC impasto_geometry PRIVATE impasto_particles impasto_sprites)
impasto_layer(plan PUBLIC impasto_renderers impasto_variants PRIVATE impasto_scene_file)

# From a Frame to a Capture. None of these sees a scene, ShaderLab or a Unity project.
impasto_layer(schedule PUBLIC impasto_program)
impasto_layer(gl PUBLIC impasto_program impasto_glad PRIVATE glfw Threads::Threads)
impasto_layer(native PUBLIC impasto_gl)
impasto_layer(pipeline PUBLIC impasto_gl impasto_schedule)
impasto_layer(reference PUBLIC impasto_base PRIVATE impasto_lowering)
impasto_layer(selftest PUBLIC impasto_base PRIVATE impasto_lowering impasto_reference cereal::cereal)
impasto_layer(render PRIVATE impasto_lowering impasto_native impasto_pipeline impasto_selftest)

# From a Capture to an answer.
impasto_layer(analysis PRIVATE impasto_program impasto_render)
impasto_layer(report PRIVATE impasto_analysis impasto_program impasto_states nlohmann_json::nlohmann_json
                             PkgConfig::stb yaml-cpp ZLIB::ZLIB)
impasto_layer(check PRIVATE impasto_analysis impasto_base impasto_plan impasto_render impasto_scene_file
                            impasto_unity Threads::Threads)
impasto_layer(trim PRIVATE impasto_analysis impasto_plan impasto_report impasto_scene_file nlohmann_json::nlohmann_json)
impasto_layer(project PRIVATE impasto_plan impasto_report impasto_scene_file impasto_trim nlohmann_json::nlohmann_json)

if(IMPASTO_SANITIZE)
  # The tests spend most of their time in these, so optimising them saves more time than it takes.
  set_property(TARGET impasto_hlsl impasto_reference APPEND PROPERTY COMPILE_OPTIONS -O1)
  set_target_properties(impasto_hlsl impasto_reference PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
target_include_directories(impasto_formats SYSTEM PRIVATE "${XTENSOR}")
target_compile_definitions(impasto_formats PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
set_property(SOURCE host/formats/gltf_library.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(impasto_schedule PUBLIC compute)

# What is cached holds only for the code that made it. This defines `macro` as a hash of that code.
function(impasto_fingerprint user macro)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  file(TIMESTAMP "${GLSLANG_LIMITS}" hash UTC)
  foreach(source IN LISTS sources)
    file(SHA1 "${source}" sum)
    string(SHA1 hash "${hash}${sum}")
  endforeach()
  set_property(SOURCE ${user} PROPERTY COMPILE_DEFINITIONS "${macro}=\"${hash}\"")
endfunction()
impasto_fingerprint(host/lowering/saved_programs.cpp IMPASTO_TRANSLATOR host/hlsl/* host/lowering/* host/program/compiled.h
                    include/impasto/error.h include/impasto/limits.h include/impasto/mesh.h include/impasto/texture.h)
impasto_fingerprint(host/selftest/device_records.cpp IMPASTO_BACKEND compute/* host/gl/* host/hlsl/* host/lowering/*
                    host/pipeline/* host/program/* host/reference/* host/schedule/* host/selftest/*)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     compute/* data/include/* data/report/* data/shaders/*)
list(TRANSFORM sources REPLACE "(.+)" "\\1=${PROJECT_SOURCE_DIR}/\\1")
impasto_embed(base embedded_files ${sources})
impasto_embed(report embedded_fonts "font=${IMPASTO_FONT}")
impasto_embed(text embedded_text_fonts "regular=${IMPASTO_TEXT_FONT}" "bold=${IMPASTO_BOLD_TEXT_FONT}")

# The public API for the project's own programs, which then run from anywhere.
add_library(impasto_static INTERFACE)
target_include_directories(impasto_static INTERFACE include)
target_link_libraries(impasto_static INTERFACE glm::glm $<LINK_ONLY:impasto_check> $<LINK_ONLY:impasto_project>)

include(cmake/Library.cmake)

add_subdirectory(host/viewer)

file(GLOB sources CONFIGURE_DEPENDS host/cli/*.cpp)
add_executable(impasto_cli ${sources})
set_target_properties(impasto_cli PROPERTIES OUTPUT_NAME impasto)
target_compile_definitions(impasto_cli PRIVATE "IMPASTO_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(impasto_cli PRIVATE impasto_os impasto_static impasto_viewer CLI11::CLI11 fmt::fmt)

if(IMPASTO_INSTALL)
  include(cmake/Install.cmake)
endif()

if(IMPASTO_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
  if(IMPASTO_SANITIZE)
    add_subdirectory(bench EXCLUDE_FROM_ALL) # For scripts/lint.
  else()
    add_subdirectory(bench)
  endif()
endif()
