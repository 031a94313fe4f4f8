cmake_minimum_required(VERSION 3.25)
project(Host LANGUAGES CXX)

find_package(Offstage 0.1 REQUIRED)

add_executable(host host.cpp)
target_link_libraries(host PRIVATE Offstage::actors Offstage::wiring)
