# The committed headers as the target gpumath::gpumath, and the function gpumath_generate().
# Nothing is compiled, and the headers need no Python.
cmake_minimum_required(VERSION 3.20)

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "Build in another folder (cmake -B build/cmake): this one has its own build.ninja.")
endif()

file(STRINGS gen/gpumath/__init__.py version REGEX "^__version__")
string(REGEX MATCH "[0-9]+(\\.[0-9]+)+" version "${version}")
project(gpumath VERSION ${version} DESCRIPTION "Device math for CUDA and HIP" LANGUAGES NONE)

add_library(gpumath INTERFACE)
add_library(gpumath::gpumath ALIAS gpumath)
target_include_directories(gpumath INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/out/include>
  $<INSTALL_INTERFACE:include>)
target_link_libraries(gpumath INTERFACE $<$<PLATFORM_ID:Linux,FreeBSD>:m>)

include(cmake/GpumathGenerate.cmake)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" is_top_level)
option(GPUMATH_INSTALL "Install the headers and the package files" ${is_top_level})
if(GPUMATH_INSTALL)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(gpumathConfigVersion.cmake
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
  configure_file(cmake/gpumath.pc.in gpumath.pc @ONLY)

  install(DIRECTORY out/include/gpumath DESTINATION include)
  install(TARGETS gpumath EXPORT gpumathTargets)
  install(EXPORT gpumathTargets NAMESPACE gpumath:: DESTINATION share/cmake/gpumath)
  install(FILES cmake/gpumathConfig.cmake cmake/GpumathGenerate.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/gpumathConfigVersion.cmake DESTINATION share/cmake/gpumath)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gpumath.pc DESTINATION share/pkgconfig)
  install(FILES LICENSE DESTINATION share/doc/gpumath)
endif()
