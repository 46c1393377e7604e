if(DISTBENCH_GPU)
  set(runtime_sources backends/runtime_gpu.cpp)
  set(kernel_sources backends/occupy_gpu.cpp)
else()
  set(runtime_sources backends/runtime_host.cpp)
endif()
if(DISTBENCH_BACKEND STREQUAL "kokkos")
  list(APPEND kernel_sources backends/launcher_kokkos.cpp)
elseif(DISTBENCH_BACKEND STREQUAL "simgrid")
  list(APPEND runtime_sources backends/launcher_simgrid.cpp)
else()
  list(APPEND runtime_sources backends/kernel_entry_native.cpp backends/launcher_native.cpp)
endif()
if(DISTBENCH_HAS_JIT)
  list(APPEND runtime_sources backends/loaded_kernel_cuda.cpp)
else()
  list(APPEND runtime_sources backends/loaded_kernel_absent.cpp)
endif()

if(DISTBENCH_GPU STREQUAL "emulated")
  list(APPEND runtime_sources emulated/cuda_runtime.cpp emulated/device_memory.cpp
                              emulated/gpu_aware_mpi.cpp emulated/scheduler.cpp
                              emulated/thread_block.cpp)
  set(emulator_libraries Boost::context MPI::MPI_CXX)
elseif(DISTBENCH_GPU AND DISTBENCH_NCCL)
  if(DISTBENCH_GPU STREQUAL "cuda")
    set(hints $ENV{NCCL_ROOT} $ENV{NCCL_HOME} ${CUDAToolkit_BIN_DIR}/..)
    find_path(NCCL_INCLUDE_DIR nccl.h HINTS ${hints} PATH_SUFFIXES include)
    find_library(NCCL_LIBRARY nccl HINTS ${hints} PATH_SUFFIXES lib lib64)
  else()
    find_path(NCCL_INCLUDE_DIR rccl/rccl.h HINTS ${rocm_hints} PATH_SUFFIXES include)
    find_library(NCCL_LIBRARY rccl HINTS ${rocm_hints} PATH_SUFFIXES lib)
  endif()
endif()
if(DISTBENCH_NCCL AND DISTBENCH_GPU STREQUAL "emulated")
  list(APPEND runtime_sources backends/nccl_group.cpp emulated/nccl.cpp)
elseif(DISTBENCH_NCCL AND NCCL_INCLUDE_DIR AND NCCL_LIBRARY)
  list(APPEND runtime_sources backends/nccl_group.cpp)
  set(nccl_includes ${NCCL_INCLUDE_DIR})
  set(nccl_libraries ${NCCL_LIBRARY})
else()
  list(APPEND runtime_sources backends/nccl_absent.cpp)
endif()

distbench_library(device
  SOURCES denormals.cpp fft.cpp ${DISTBENCH_FFT_SOURCE} kernel_entry.cpp memory.cpp replay.cpp
          ${runtime_sources}
  KERNELS ${kernel_sources}
  PUBLIC distbench::host
  PRIVATE distbench::text distbench_gpu_runtime ${DISTBENCH_FFT_LIBRARIES} ${nccl_libraries}
          ${emulator_libraries})
target_include_directories(distbench_device SYSTEM PRIVATE ${DISTBENCH_FFT_INCLUDES} ${nccl_includes})
