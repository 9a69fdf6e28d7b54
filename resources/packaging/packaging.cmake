set(resources ${PROJECT_SOURCE_DIR}/resources)

# A compiler that is newer than the system's has a C++ library of its own, which the programs need too.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6
                OUTPUT_VARIABLE cxx_library OUTPUT_STRIP_TRAILING_WHITESPACE)
if(IS_ABSOLUTE "${cxx_library}")
    file(REAL_PATH ${cxx_library} cxx_library)
    if(NOT cxx_library MATCHES "^(/usr)?/lib")
        install(FILES ${cxx_library} DESTINATION lib/breakwater RENAME libstdc++.so.6)
        set_target_properties(breakwater breakwater-cli PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/breakwater")
    endif()
endif()

install(TARGETS breakwater breakwater-cli)
install(FILES ${resources}/packaging/breakwater.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${resources}/icons/breakwater.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${resources}/icons/breakwater.png
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps)
install(DIRECTORY ${resources}/examples ${resources}/grafana DESTINATION ${CMAKE_INSTALL_DATADIR}/breakwater)
install(FILES ${resources}/packaging/breakwater-gateway.service DESTINATION lib/systemd/user)
install(FILES README.md README.zh-CN.md NOTICE.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/breakwater)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/breakwater)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME breakwater)
set(CPACK_PACKAGE_CONTACT "The Breakwater project")
set(CPACK_PACKAGE_DESCRIPTION "A desktop console and a command line that load-test, simulate and monitor LLM APIs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-translations-l10n, ca-certificates, fonts-wqy-microhei | fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, xdg-utils, libsecret-1-0")
include(CPack)
