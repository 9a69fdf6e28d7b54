find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
list(FILTER support_sources EXCLUDE REGEX "/tst_[a-z_]+\\.cpp$")
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC breakwater_core Qt6::Test rapidcheck)
target_compile_definitions(test_support PUBLIC BREAKWATER_SOURCE="${PROJECT_SOURCE_DIR}")
add_library(window_driver STATIC ui/window_driver.cpp)
target_link_libraries(window_driver PUBLIC test_support breakwater_ui)

target_precompile_headers(test_support PRIVATE ${core_precompiled} <QTest> <rapidcheck.h>)
target_precompile_headers(window_driver PRIVATE ${core_precompiled} <QTest> <rapidcheck.h> <QApplication> <QTableView>)
# Not in the lint's build, where a precompiled header of ours would hide a missing include.
if(CMAKE_UNITY_BUILD)
    target_precompile_headers(test_support PRIVATE support/support.h)
    target_precompile_headers(window_driver PRIVATE ui/window_driver.h)
endif()

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tst_*.cpp)
foreach(source IN LISTS test_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE test_support)
    # The unity file includes the test, so GCC takes it for a header, whose lambdas may not capture file-local types.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    if(source MATCHES "^ui/")
        target_link_libraries(${name} PRIVATE window_driver)
        reuse_precompiled_header(${name} window_driver)
    else()
        reuse_precompiled_header(${name} test_support)
    endif()
    if(name STREQUAL tst_keyring)
        # A bus of its own keeps it from the user's keyring.
        add_test(NAME ${name} COMMAND dbus-run-session -- env BREAKWATER_PRIVATE_BUS=1 $<TARGET_FILE:${name}>)
    else()
        add_test(NAME ${name} COMMAND ${name})
    endif()
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endforeach()
foreach(name tst_cli tst_endings tst_spending tst_drill tst_service)
    add_dependencies(${name} breakwater-cli)
endforeach()
# Its assertions have real-time bounds of tens of milliseconds.
set_tests_properties(tst_wire PROPERTIES RUN_SERIAL ON)
# Start the longest tests first, so that none runs alone at the end.
set_tests_properties(tst_tune tst_views tst_calibrate tst_default_policy tst_window tst_cli PROPERTIES COST 100)

add_test(NAME client_library
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/client_library.sh ${PROJECT_BINARY_DIR} -DQt6_DIR=${Qt6_DIR}
                 $<$<BOOL:${BREAKWATER_SANITIZE}>:-DCMAKE_CXX_FLAGS=-fsanitize=address,undefined>
         COMMAND_EXPAND_LISTS)
add_custom_target(client_library DEPENDS breakwater-cli)
# So that the example meets the same warnings and lint as the rest.
add_library(client_example OBJECT ${PROJECT_SOURCE_DIR}/resources/client-example/main.cpp)
target_link_libraries(client_example PRIVATE breakwater_net)

# Two types of one name link without complaint, and then share each other's destructor. Here they meet.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/core/*.h ${PROJECT_SOURCE_DIR}/ui/*.h)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(all_headers PRIVATE breakwater_ui)

# What is not shipped is not worth optimising. The tests share a precompiled header, so they need the same kind of code.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(test_support PUBLIC -O0 -fPIC)
endif()

add_executable(window_bench bench/window_bench.cpp)
target_link_libraries(window_bench PRIVATE breakwater_ui breakwater_allocator)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_package(OpenSSL 3 REQUIRED)
    find_package(fmt REQUIRED)
    add_executable(paced_server bench/paced_server.cpp)
    target_link_libraries(paced_server PRIVATE OpenSSL::SSL fmt::fmt)
endif()

if(BREAKWATER_FUZZ)
    add_executable(fuzz_parsers fuzz/fuzz_parsers.cpp)
    target_link_libraries(fuzz_parsers PRIVATE breakwater_core)
    target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzz_parsers OBJECT fuzz/fuzz_parsers.cpp) # so that it keeps compiling
    target_link_libraries(fuzz_parsers PRIVATE breakwater_core)
endif()
