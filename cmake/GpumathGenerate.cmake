#[[
gpumath_generate(<target> [SPECS <dir>...] [OUT <dir>] [ONLY <name>...] [PREFIX <prefix>]
                 [SINGLE_HEADER] [OVERLOADS] [TARGET <sdk:architecture>])

Makes the interface library <target>, whose headers are generated at build time, and again whenever
a spec changes. OUT defaults to a folder of the build tree. A gpumath.yaml in the current source
folder counts too, under these options.

The generator is GPUMATH_EXECUTABLE, or gpumath on the PATH. Failing that, in a checkout such as
FetchContent makes, it is the checkout's own, which needs a Python with gpumath's dependencies.
#]]
include_guard(GLOBAL)
cmake_policy(VERSION 3.20)

function(_gpumath_command result)
  find_program(GPUMATH_EXECUTABLE gpumath DOC "The gpumath command")
  if(GPUMATH_EXECUTABLE)
    set(${result} "${GPUMATH_EXECUTABLE}" PARENT_SCOPE)
    return()
  endif()
  find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
  set(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../gen")
  set(command "${CMAKE_COMMAND}" -E env "PYTHONPATH=${sources}" "${Python3_EXECUTABLE}" -B -P -m gpumath)
  execute_process(COMMAND ${command} --version RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    message(FATAL_ERROR "gpumath_generate needs the gpumath command. Install it with pip, "
      "and put it on the PATH or set GPUMATH_EXECUTABLE.")
  endif()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

function(gpumath_generate name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SINGLE_HEADER;OVERLOADS" "OUT;PREFIX;TARGET" "SPECS;ONLY")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "gpumath_generate: unknown, or without a value: "
      "${arg_UNPARSED_ARGUMENTS} ${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  _gpumath_command(command)

  if(NOT DEFINED arg_OUT)
    set(arg_OUT "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUT)
  set(options --out "${arg_OUT}")
  foreach(key SPECS ONLY PREFIX TARGET)
    string(TOLOWER "--${key}" flag)
    foreach(value IN LISTS arg_${key})
      list(APPEND options "${flag}=${value}")
    endforeach()
  endforeach()
  if(arg_SINGLE_HEADER)
    list(APPEND options --single-header)
  endif()
  if(arg_OVERLOADS)
    list(APPEND options --overloads)
  endif()

  # Ninja learns too late that a file it was not told of has changed, and would compile with stale
  # objects for one more build. So the generator also runs now, and its manifest names the files.
  execute_process(COMMAND ${command} generate ${options}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  set(manifest "${arg_OUT}/gpumath-manifest.txt")
  file(STRINGS "${manifest}" headers REGEX "^include/")
  list(TRANSFORM headers PREPEND "${arg_OUT}/")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manifest}")

  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${name}.stamp")
  add_custom_command(OUTPUT "${stamp}"
    COMMAND ${command} generate ${options} --depfile "${stamp}.d" --inputs-only
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    BYPRODUCTS ${headers}
    DEPFILE "${stamp}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Generating the gpumath headers of ${name}"
    VERBATIM)
  add_custom_target(${name}_generate DEPENDS "${stamp}")

  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}_generate)
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${arg_OUT}/include>")
  target_link_libraries(${name} INTERFACE $<$<PLATFORM_ID:Linux,FreeBSD>:m>)
endfunction()
