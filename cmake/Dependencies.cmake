# Finds the system's libraries, and generates the OpenGL loader. Nothing is downloaded.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(assimp REQUIRED)
find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TIFF REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(spirv_cross_core REQUIRED)
find_package(spirv_cross_glsl REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(glslang REQUIRED IMPORTED_TARGET spirv glslang SPIRV-Tools)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET polyclipping)
find_library(TIFFXX tiffxx REQUIRED)
find_library(TINYEXR tinyexr REQUIRED)
find_path(XTENSOR xtensor/xnpy.hpp REQUIRED)
find_library(GLSLANG_LIMITS glslang-default-resource-limits REQUIRED)
# The fonts are compiled in: one letters pictures, and two stand in for a project's. They are sought
# under every prefix that CMake knows, where distributions and conda keep them; -DIMPASTO_FONT=FILE
# names any other, and likewise for the rest.
function(impasto_find_font variable file)
  find_file(${variable} ${file} PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH}
            PATH_SUFFIXES ${ARGN} share/fonts/TTF fonts REQUIRED)
endfunction()
impasto_find_font(IMPASTO_FONT DejaVuSans.ttf share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts)
set(liberation share/fonts/truetype/liberation2 share/fonts/truetype/liberation share/fonts/liberation-sans)
impasto_find_font(IMPASTO_TEXT_FONT LiberationSans-Regular.ttf ${liberation})
impasto_find_font(IMPASTO_BOLD_TEXT_FONT LiberationSans-Bold.ttf ${liberation})

find_program(GLAD glad HINTS /usr/bin REQUIRED)
set(glad_dir "${PROJECT_BINARY_DIR}/glad")
set(glad_extensions
    GL_KHR_blend_equation_advanced GL_KHR_blend_equation_advanced_coherent
    EGL_EXT_device_base EGL_EXT_device_enumeration EGL_EXT_device_query EGL_EXT_platform_base
    EGL_EXT_platform_device EGL_KHR_no_config_context)
list(JOIN glad_extensions "," glad_extensions)
add_custom_command(
  OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/src/egl.c"
  COMMAND "${GLAD}" --quiet --reproducible --out-path "${glad_dir}" --api gl:core=4.5,egl=1.5
          --extensions "${glad_extensions}" c --loader
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(impasto_glad STATIC "${glad_dir}/src/gl.c" "${glad_dir}/src/egl.c")
target_include_directories(impasto_glad SYSTEM PUBLIC "${glad_dir}/include")
target_link_libraries(impasto_glad PRIVATE ${CMAKE_DL_LIBS})
