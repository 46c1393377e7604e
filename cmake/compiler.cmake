# Flags for all of the project's own C++.

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let the presets share every object that does not depend on the back end.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE_PROGRAM})
endif()

# Most of a source's time goes on library headers, so a target's sources are compiled together.
option(CMAKE_UNITY_BUILD "Compile each target's sources in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20 CACHE STRING "The sources in a batch")

# distbench_untimed(TARGET [EXCEPT file...])
#
# Optimises TARGET less, which halves its time to compile. Sources that run inside a timed step must
# be among the exceptions, which keep a release's optimisation.
function(distbench_untimed target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  set_property(SOURCE ${arg_EXCEPT} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endfunction()

set(DISTBENCH_WARNING_FLAGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(DISTBENCH_WARNINGS_AS_ERRORS)
  list(APPEND DISTBENCH_WARNING_FLAGS -Werror)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${DISTBENCH_WARNING_FLAGS}>")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  # GCC 12 warns about correct uses of std::string (its bug 105329).
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()

if(DISTBENCH_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-D_GLIBCXX_ASSERTIONS>")
  add_link_options(${sanitizers})
endif()
