find_package(CLI11 REQUIRED)

# jemalloc takes a tenth off the CPU of a request. The sanitizers bring an allocator of their own.
add_library(breakwater_allocator INTERFACE)
if(NOT BREAKWATER_SANITIZE AND NOT BREAKWATER_FUZZ)
    find_library(JEMALLOC_LIBRARY jemalloc REQUIRED)
    target_link_libraries(breakwater_allocator INTERFACE ${JEMALLOC_LIBRARY})
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(breakwater-cli ${cli_sources})
target_link_libraries(breakwater-cli PRIVATE breakwater_core breakwater_allocator CLI11::CLI11)
if(BREAKWATER_SANITIZE)
    target_compile_options(breakwater-cli PRIVATE -O0) # as in ui/
endif()
if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(breakwater-cli PRIVATE ${core_precompiled})
endif()

add_executable(breakwater console/main.cpp)
target_link_libraries(breakwater PRIVATE breakwater_ui breakwater_allocator)
