cmake_minimum_required(VERSION 4.4)
project(Breakwater VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Load tests, resilience and cost for products that depend on LLM APIs")

option(BREAKWATER_TESTS "Build the tests and benchmarks" OFF)
option(BREAKWATER_WERROR "Treat compiler warnings as errors" OFF)
option(BREAKWATER_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(BREAKWATER_FUZZ "Build the libFuzzer target (needs Clang)" OFF)
option(CMAKE_UNITY_BUILD "Compile each directory as one translation unit" ON)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Breakwater needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# With a fixed batch size, adding a file would move others between batches, and make their local names collide.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# Otherwise a target's generated files wait for the libraries that it links, and the layers compile one at a time.
set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

include(GNUInstallDirs)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    add_compile_options(-Wall -Wextra -Wpedantic $<$<BOOL:${BREAKWATER_WERROR}>:-Werror>
                        -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()
if(BREAKWATER_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(BREAKWATER_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets Charts LinguistTools OPTIONAL_COMPONENTS DBus)

function(reuse_precompiled_header target source)
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM ${source})
    endif()
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(resources/packaging/packaging.cmake)
if(BREAKWATER_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
