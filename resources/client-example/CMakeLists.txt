cmake_minimum_required(VERSION 4.4)
project(ClientExample LANGUAGES CXX)

find_package(Breakwater REQUIRED)
add_executable(client-example main.cpp)
target_link_libraries(client-example PRIVATE Breakwater::net)
