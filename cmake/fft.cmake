# Finds the back end's FFT library, if there is one. It defines:
#   DISTBENCH_FFT_INCLUDES, DISTBENCH_FFT_LIBRARIES
#   DISTBENCH_FFT_SOURCE    the files in src/device that call it

set(DISTBENCH_FFT_SOURCE backends/fft_absent.cpp)

function(distbench_find_fft source header)
  set(hints ${FFT_ROOT} $ENV{FFT_ROOT} $ENV{FFTW_ROOT} ${CUDAToolkit_LIBRARY_DIR}/.. ${rocm_hints})
  find_path(FFT_INCLUDE_DIR ${header} HINTS ${hints} ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES include)
  set(needed ${FFT_INCLUDE_DIR})
  foreach(name IN LISTS ARGN)
    find_library(FFT_LIBRARY_${name} ${name} HINTS ${hints} PATH_SUFFIXES lib lib64)
    list(APPEND needed ${FFT_LIBRARY_${name}})
  endforeach()
  if(needed MATCHES "-NOTFOUND")
    message(STATUS "No FFT library (${header}, ${ARGN}), so nonhydrostatic has only solver=cg, "
                   "and atmosphere only dynamics=compressible")
    return()
  endif()
  list(POP_FRONT needed)
  set(DISTBENCH_FFT_INCLUDES ${FFT_INCLUDE_DIR} PARENT_SCOPE)
  set(DISTBENCH_FFT_LIBRARIES ${needed} Threads::Threads PARENT_SCOPE)
  set(DISTBENCH_FFT_SOURCE ${source} PARENT_SCOPE)
endfunction()

if(NOT DISTBENCH_FFT)
  return()
elseif(DISTBENCH_GPU STREQUAL "cuda")
  distbench_find_fft(backends/fft_gpu.cpp cufft.h cufft)
elseif(DISTBENCH_GPU STREQUAL "hip")
  distbench_find_fft(backends/fft_gpu.cpp hipfft/hipfft.h hipfft)
elseif(DISTBENCH_GPU STREQUAL "emulated")
  distbench_find_fft("backends/fft_gpu.cpp;emulated/cufft.cpp" fftw3.h fftw3 fftw3f)
else()
  distbench_find_fft(backends/fft_fftw.cpp fftw3.h fftw3 fftw3f)
endif()
