# Tests that run on several ranks, and what any test needs that starts MPI.

if(MPI_CXX_LIBRARIES MATCHES "mpich" AND NOT PROJECT_BINARY_DIR MATCHES " ")
  add_library(yield_when_idle MODULE support/yield_when_idle.cpp)
  target_link_libraries(yield_when_idle PRIVATE ${CMAKE_DL_LIBS})
  list(APPEND mpi_environment LD_PRELOAD=${CMAKE_CURRENT_BINARY_DIR}/libyield_when_idle.so)
endif()

add_library(test_catalogue STATIC support/probe_case.cpp support/rig.cpp support/test_catalogue.cpp)
target_link_libraries(test_catalogue PUBLIC test_support distbench::sweep)
distbench_untimed(test_catalogue)

include(support/shell.cmake)

# The real command, with faulty cases and transports added.
distbench_test_program(faulty_distbench support/faulty_main.cpp LINK test_catalogue)
# The examples, with this build's warnings. scripts/test-install builds them as a user would.
distbench_add_command(wave-bench CASES wave_case
                      SOURCES ../examples/wave/wave.cpp ../examples/wave/wave_kernels.hpp)

distbench_add_command(shallow-water-bench CASES shallow_water_case
                      SOURCES ../examples/shallow_water/shallow_water.cpp
                              ../examples/shallow_water/shallow_water_kernels.hpp)

# Never built here. It gives clang-tidy its flags.
add_library(promised_names OBJECT EXCLUDE_FROM_ALL promised/promised.cpp promised/sampler.cpp)
target_link_libraries(promised_names PRIVATE distbench::cases distbench_launch)
set_target_properties(promised_names PROPERTIES UNITY_BUILD OFF)

add_executable(mpi_tests
  cases/air_physics_test.cpp cases/atmosphere_test.cpp cases/walls_test.cpp
  cases/advection_test.cpp cases/every_case_test.cpp cases/nonhydrostatic_test.cpp
  cases/ocean_test.cpp cases/ocean_fold_test.cpp decomposition/domain_test.cpp
  decomposition/halo_exchange_test.cpp decomposition/host_values_test.cpp
  decomposition/overlap_test.cpp
  decomposition/snapshot_test.cpp decomposition/transpose_test.cpp device/launch_test.cpp
  parallel/communicator_test.cpp support/allocation_count.cpp support/mpi_main.cpp
  sweep/measure/point_run_test.cpp intercept/run_timer_test.cpp ../src/intercept/range_names.cpp
  ../src/intercept/run_timer.cpp)
distbench_kernel_sources(mpi_tests device/launch_probes.cpp)
distbench_untimed(mpi_tests)
target_link_libraries(mpi_tests PRIVATE test_catalogue distbench::application distbench::hdf5)
if(TARGET yield_when_idle)
  add_dependencies(mpi_tests yield_when_idle)
endif()

# add_mpi_test(PROGRAM RANKS [ARGUMENT...])
function(add_mpi_test program ranks)
  set(name ${program}.on_${ranks}_ranks)
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks}
                                $<TARGET_FILE:${program}> ${ARGN})
  # Sanitized kernels are about thirty times slower.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${mpi_environment}"
                       TIMEOUT $<IF:$<BOOL:${DISTBENCH_SANITIZE}>,2400,600>)
endfunction()

if(NOT DISTBENCH_BACKEND STREQUAL "emulated")
  foreach(ranks 1 2 3 4 7 8)
    add_mpi_test(mpi_tests ${ranks})
  endforeach()
endif()
