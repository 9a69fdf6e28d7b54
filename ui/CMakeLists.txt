file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(breakwater_ui STATIC ${sources})
set_target_properties(breakwater_ui PROPERTIES AUTOMOC ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH directory)
    cmake_path(GET directory FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_link_libraries(breakwater_ui PUBLIC breakwater_core Qt6::Widgets Qt6::Charts)
if(BREAKWATER_SANITIZE)
    # Optimising instrumented code is slow, and the tests spend little time in this target.
    target_compile_options(breakwater_ui PRIVATE -O0)
endif()
find_package(Qt6Keychain REQUIRED)
target_link_libraries(breakwater_ui PRIVATE qt6keychain)
if(TARGET Qt6::DBus)
    target_link_libraries(breakwater_ui PRIVATE Qt6::DBus)
endif()
target_precompile_headers(breakwater_ui PRIVATE ${core_precompiled}
    <QApplication> <QBoxLayout> <QCheckBox> <QComboBox> <QLabel> <QLineEdit> <QMenu> <QPainter> <QPushButton> <QTableView>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
qt_add_resources(breakwater_ui ui_resources PREFIX / BASE ${resources} FILES ${resources}/style.qss ${resources}/icons/breakwater.png)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.toml)
qt_add_resources(breakwater_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual}
                 ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/README.zh-CN.md ${PROJECT_SOURCE_DIR}/NOTICE.md)

set(chinese ${CMAKE_CURRENT_BINARY_DIR}/breakwater_zh_CN.qm)
add_custom_command(OUTPUT ${chinese}
    COMMAND Qt6::lrelease -silent ${resources}/translations/breakwater_zh_CN.ts -qm ${chinese}
    DEPENDS ${resources}/translations/breakwater_zh_CN.ts)
qt_add_resources(breakwater_ui translations PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${chinese})

# After changing any text: ninja -C build update-translations
add_custom_target(update-translations
    COMMAND Qt6::lupdate -silent -locations none -no-obsolete -tr-function-alias tr+=later -I ${PROJECT_SOURCE_DIR}
            core ui -ts ${resources}/translations/breakwater_zh_CN.ts
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
