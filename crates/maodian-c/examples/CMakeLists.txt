# Builds against an installed Maodian, or from the folder above with -DMAODIAN_EXAMPLES=ON.
cmake_minimum_required(VERSION 3.20)
project(maodian_examples LANGUAGES C CXX)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)

if(NOT TARGET maodian::shared)
  find_package(maodian REQUIRED)
endif()

if(WIN32)
  add_executable(example-d3d11 d3d11.cpp)
  target_link_libraries(example-d3d11 PRIVATE maodian::shared d3d11)
  add_custom_command(TARGET example-d3d11 POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:maodian::shared> $<TARGET_FILE_DIR:example-d3d11>)
  add_executable(example-d3d11-static d3d11.cpp)
  target_link_libraries(example-d3d11-static PRIVATE maodian::static d3d11)
else()
  find_package(SDL2 REQUIRED)
  add_executable(example-sdl2 sdl2.c)
  target_link_libraries(example-sdl2 PRIVATE maodian::static SDL2::SDL2 GLESv2)
endif()
