include(CMakeFindDependencyMacro)
find_dependency(Qt6 6.4 COMPONENTS Core Network)
find_dependency(fmt)
find_dependency(OpenSSL 3)
find_dependency(simdjson)
find_dependency(tomlplusplus)

include(${CMAKE_CURRENT_LIST_DIR}/BreakwaterTargets.cmake)
