# The CPU's kernels, for ranks that SimGrid simulates. linked_libraries.cmake finds its MPI.

target_compile_definitions(distbench_launch INTERFACE DISTBENCH_SIMGRID)
distbench_choose_cpu_flags()
target_compile_options(distbench_launch INTERFACE ${DISTBENCH_KERNEL_FLAGS})

function(distbench_compile_kernels target)
  distbench_kernel_objects(${target} ${ARGN})
endfunction()
