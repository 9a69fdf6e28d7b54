# The layers in `client_layers` as a CMake package: cmake --install build --component library
include(CMakePackageConfigHelpers)
set(component COMPONENT library EXCLUDE_FROM_ALL)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Breakwater)

list(TRANSFORM client_layers PREPEND breakwater_ OUTPUT_VARIABLE client_targets)
install(TARGETS ${client_targets} ${client_resources} EXPORT BreakwaterTargets
        ARCHIVE ${component}
        OBJECTS DESTINATION ${CMAKE_INSTALL_LIBDIR}/breakwater ${component})
install(DIRECTORY ${client_layers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/breakwater/core ${component}
        FILES_MATCHING PATTERN *.h)
install(EXPORT BreakwaterTargets NAMESPACE Breakwater:: DESTINATION ${package_folder} ${component})

write_basic_package_version_file(BreakwaterConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/BreakwaterConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/BreakwaterConfigVersion.cmake
        DESTINATION ${package_folder} ${component})
