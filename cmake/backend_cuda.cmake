if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES "80-real;90" CACHE STRING "NVIDIA architectures to compile for")
endif()
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  find_program(CMAKE_CUDA_COMPILER nvcc PATHS $ENV{CUDA_HOME}/bin /usr/local/cuda/bin REQUIRED)
endif()
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
enable_language(CUDA)
distbench_find_cuda_runtime()

# CMake 3.25.1 does not know that nvcc has C++20.
if(NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION)
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()
set(CMAKE_CUDA_STANDARD 20)

set(DISTBENCH_KERNEL_FLAGS
    "nvcc ${CMAKE_CUDA_COMPILER_VERSION}" --fmad=false "for" ${CMAKE_CUDA_ARCHITECTURES})
# Only the reference kernels set that property, since they count on the compiler to fuse.
set(nvcc_flags --fmad=$<IF:$<BOOL:$<TARGET_PROPERTY:DISTBENCH_FMAD>>,true,false>)
if(DISTBENCH_WARNINGS_AS_ERRORS)
  list(APPEND nvcc_flags -Werror=all-warnings)
endif()
target_compile_options(distbench_launch INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_flags}>")

function(distbench_compile_kernels target)
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CUDA)
  distbench_kernel_objects(${target} ${ARGN})
endfunction()
