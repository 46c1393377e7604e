# The native GPU back end, over the runtime in src/device/emulated.

find_package(Boost 1.69 REQUIRED COMPONENTS context)
set(DISTBENCH_GPU emulated)
target_compile_definitions(distbench_gpu_runtime INTERFACE DISTBENCH_GPU_CUDA DISTBENCH_EMULATED)

# The CPU build's, so that both fuse the same operations and give the same bits.
distbench_choose_cpu_flags()
target_compile_options(distbench_launch INTERFACE ${DISTBENCH_KERNEL_FLAGS})

function(distbench_compile_kernels target)
  distbench_kernel_objects(${target} ${ARGN})
endfunction()
