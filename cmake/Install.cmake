# What `cmake --install` puts in place, and the Debian package that CPack makes of it.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/impasto")
install(TARGETS impasto_cli)
install(TARGETS impasto EXPORT impasto-targets)
install(DIRECTORY include/impasto TYPE INCLUDE)
install(EXPORT impasto-targets NAMESPACE impasto:: DESTINATION "${package_dir}")
write_basic_package_version_file(impasto-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/impasto-config.cmake "${PROJECT_BINARY_DIR}/impasto-config-version.cmake"
        DESTINATION "${package_dir}")
install(DIRECTORY data/demo data/gallery data/textures data/tutorial data/unity
        DESTINATION "${CMAKE_INSTALL_DATADIR}/impasto/data")
install(DIRECTORY examples DESTINATION "${CMAKE_INSTALL_DATADIR}/impasto")
install(DIRECTORY docs TYPE DOC)
# The manual links to its examples as they lie in the checkout.
file(RELATIVE_PATH to_data "/${CMAKE_INSTALL_DOCDIR}" "/${CMAKE_INSTALL_DATADIR}/impasto")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/links")
foreach(folder IN ITEMS data examples)
  file(CREATE_LINK "${to_data}/${folder}" "${PROJECT_BINARY_DIR}/links/${folder}" RESULT ignored SYMBOLIC)
  endforeach()
install(DIRECTORY "${PROJECT_BINARY_DIR}/links/" TYPE DOC)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)

file(STRINGS packaging/compiled_in.txt packages REGEX "^[^#]")
foreach(package IN LISTS packages)
  install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${CMAKE_INSTALL_DOCDIR}/notices"
          RENAME "${package}" OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Impasto project")
set(CPACK_PACKAGE_DESCRIPTION
    "Impasto draws unmodified Unity shaders on models, counts every fragment, and
shows what overdraw costs and which draw is to blame. This package holds the
command, the C++ library with its headers, example scenes and the manual.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What dpkg-shlibdeps cannot see: OpenGL is loaded at run time, and the headers include glm's.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri, libglm-dev")
include(CPack)
