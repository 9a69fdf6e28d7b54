find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(PROMETHEUS_LIBRARY prometheus-cpp-core REQUIRED)

set(core_precompiled
    <QCoreApplication> <QDateTime> <QJsonArray> <QJsonObject> <QMap> <QNetworkProxy> <QNetworkReply> <QRegularExpression>
    <QTimer> <fmt/format.h> <algorithm> <chrono> <cmath> <deque> <functional> <list> <memory> <span>)
set(core_precompiled ${core_precompiled} PARENT_SCOPE)

# add_layer(FOLDER [LAYER...]) makes a library of the folder. It may include the layers named and whatever they may
# include; any other include fails the build.
function(add_layer name)
    set(target breakwater_${name})
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
    list(FILTER sources EXCLUDE REGEX "/platform_[a-z_]+\\.cpp$")
    set(allowed ${name})
    foreach(layer IN LISTS ARGN)
        list(APPEND allowed ${includes_of_${layer}})
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    set(includes_of_${name} ${allowed} PARENT_SCOPE)

    list(JOIN allowed "|" pattern)
    set(checker ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.cmake)
    add_custom_command(OUTPUT ${name}.checked DEPENDS ${sources} ${checker} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name} -DALLOWED=${pattern} -P ${checker}
        COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked)

    add_library(${target} STATIC ${sources} ${name}.checked)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OPTIMIZE_DEPENDENCIES ON)
    list(TRANSFORM ARGN PREPEND breakwater_)
    target_link_libraries(${target} PUBLIC ${ARGN})
    if(name STREQUAL base)
        target_precompile_headers(${target} PRIVATE ${core_precompiled})
    else()
        reuse_precompiled_header(${target} breakwater_base)
    endif()
endfunction()

# The client library.
add_layer(base)
add_layer(policy base)
add_layer(protocol policy)
add_layer(client protocol)
add_layer(net client)

add_layer(scenario net)
add_layer(input scenario)
add_layer(mock input)
add_layer(metrics mock)
add_layer(store metrics)
add_layer(report store)
add_layer(run report)

# The drivers, which do not know each other.
add_layer(load run)
add_layer(gateway run)
add_layer(watch run)
add_layer(probe run)
add_layer(drill run)

add_layer(lab load)

# GCC stops inlining once a large unit has grown by 40%, which costs a stream 25% more instructions in a unity build.
# The limit is raised only on the request path, since inlining takes build time. A precompiled header would reset it.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT BREAKWATER_SANITIZE)
    foreach(layer protocol client net gateway)
        target_compile_options(breakwater_${layer} PRIVATE --param=inline-unit-growth=200)
        set_target_properties(breakwater_${layer} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    endforeach()
endif()

add_library(breakwater_core INTERFACE)
target_link_libraries(breakwater_core INTERFACE breakwater_lab breakwater_gateway breakwater_watch breakwater_probe
                                                breakwater_drill)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_sources(breakwater_base PRIVATE base/platform_posix.cpp base/platform_epoll.cpp)
elseif(UNIX)
    target_sources(breakwater_base PRIVATE base/platform_posix.cpp base/platform_no_epoll.cpp)
else()
    message(FATAL_ERROR "The functions of core/base/platform.h have not been written for ${CMAKE_SYSTEM_NAME}.")
endif()

target_include_directories(breakwater_base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/breakwater>)
target_compile_features(breakwater_base PUBLIC cxx_std_23)
target_compile_definitions(breakwater_base PUBLIC BREAKWATER_VERSION="${PROJECT_VERSION}")
# The layers share one precompiled header, so all need the flags of what it includes.
target_link_libraries(breakwater_base PUBLIC Qt6::Core Qt6::Network fmt::fmt simdjson::simdjson
                                             $<BUILD_INTERFACE:Boost::headers>)
target_link_libraries(breakwater_protocol PRIVATE tomlplusplus::tomlplusplus)
set_source_files_properties(protocol/json_escapes.cpp PROPERTIES COMPILE_OPTIONS -fopenmp-simd SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(breakwater_net PRIVATE OpenSSL::SSL)
target_link_libraries(breakwater_scenario PRIVATE tomlplusplus::tomlplusplus)
target_link_libraries(breakwater_input PRIVATE ${CSV_LIBRARY})
target_link_libraries(breakwater_store PUBLIC SQLite3::SQLite3)
target_link_libraries(breakwater_report PRIVATE ${PROMETHEUS_LIBRARY})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB examples CONFIGURE_DEPENDS ${resources}/examples/*.toml)
qt_add_resources(breakwater_protocol protocol_resources PREFIX / BASE ${resources}
                 FILES ${resources}/provider_errors.toml OUTPUT_TARGETS client_resources)
qt_add_resources(breakwater_scenario scenario_resources PREFIX / BASE ${resources}
                 FILES ${examples} ${resources}/prices.toml ${resources}/server_metrics.toml ${resources}/log_layouts.toml)
file(GLOB pages CONFIGURE_DEPENDS ${resources}/pages/*.html)
qt_add_resources(breakwater_report report_resources PREFIX / BASE ${resources} FILES ${pages})

set(client_layers ${includes_of_net})
include(${resources}/packaging/client_library.cmake)
