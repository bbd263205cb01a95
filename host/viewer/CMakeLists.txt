# The viewer loads, plans and draws through the public API alone.
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(impasto_viewer STATIC ${sources})
target_include_directories(impasto_viewer PUBLIC .)
target_compile_definitions(impasto_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(impasto_viewer PUBLIC impasto_os impasto_static
                      PRIVATE impasto_glad impasto_states PkgConfig::imgui fmt::fmt glfw Threads::Threads ${CMAKE_DL_LIBS})
target_precompile_headers(impasto_viewer REUSE_FROM impasto_headers)
