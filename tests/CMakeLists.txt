find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

# Lets many ranks share a few cores, as root too. MPI keeps memory until it exits, so leaks are
# looked for only in the tests that never start it.
set(mpi_environment
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none
    OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_odls_base_sigkill_timeout=0
    OMP_NUM_THREADS=1 ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0)

# distbench_test_program(NAME file... LINK target...). A test's own code need not be fast, or
# sanitized.
function(distbench_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O0;$<$<BOOL:${DISTBENCH_SANITIZE}>:-fno-sanitize=all>>")
endfunction()

add_library(test_support STATIC support/described_node.cpp support/gate_trials.cpp
                                support/synthetic.cpp support/synthetic_history.cpp
                                support/synthetic_sweep.cpp support/projection_trials.cpp
                                support/scratch_folder.cpp support/seeded_launches.cpp
                                support/tables.cpp)
target_link_libraries(test_support PUBLIC distbench::cli GTest::gmock)
distbench_untimed(test_support)
# Optional files from other projects, for the tests that skip without them.
set(DISTBENCH_PUBLIC_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Public test files")
target_compile_definitions(test_support INTERFACE PUBLIC_DATA="${DISTBENCH_PUBLIC_DATA}"
                                                  FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

# Its ranks are not processes, so only the whole command can run.
if(DISTBENCH_BACKEND STREQUAL "simgrid")
  include(simulator/tests.cmake)
  return()
endif()
if(NOT DISTBENCH_BACKEND STREQUAL "none")
  include(mpi_tests.cmake)
endif()

# Only the tests of kernels and streams can find more on emulated GPUs than on a CPU.
if(DISTBENCH_BACKEND STREQUAL "emulated")
  include(emulated/tests.cmake)
  return()
endif()

include(unit_tests.cmake)
if(NOT DISTBENCH_BACKEND STREQUAL "none")
  include(command/tests.cmake)
endif()
if(DISTBENCH_BACKEND STREQUAL "cuda")
  include(cuda_tests.cmake)
endif()
