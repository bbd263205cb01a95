# The library that other projects link. It is shared, and shows only its own names, so that the
# OpenGL loader and the compilers inside it cannot clash with a caller's.
include(GNUInstallDirs)

get_property(layers DIRECTORY PROPERTY impasto_layers)
list(TRANSFORM layers REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
add_library(impasto SHARED ${objects})
add_library(impasto::impasto ALIAS impasto)
set_target_properties(impasto PROPERTIES VERSION ${PROJECT_VERSION} WINDOWS_EXPORT_ALL_SYMBOLS ON
                                         SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(impasto PUBLIC cxx_std_20)
target_include_directories(impasto PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                          "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(impasto PUBLIC glm::glm PRIVATE ${layers})
if(NOT WIN32)
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: _Z*7impasto*; local: *; };\n")
  target_link_options(impasto PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map")
endif()
