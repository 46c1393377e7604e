#pragma once

// The part of cuFFT that distbench uses, over FFTW. A transform is a task on its plan's stream.

#include "device/emulated/cuda_runtime.hpp"

namespace distbench::device::emulated {
struct FftPlan;
}

// NOLINTBEGIN(readability-identifier-naming): the names are cuFFT's.

enum cufftResult { CUFFT_SUCCESS, CUFFT_ALLOC_FAILED, CUFFT_INVALID_VALUE, CUFFT_NO_WORKSPACE };
enum cufftType { CUFFT_R2C, CUFFT_C2R, CUFFT_C2C, CUFFT_D2Z, CUFFT_Z2D, CUFFT_Z2Z };
using cufftHandle = distbench::device::emulated::FftPlan*;
using cufftComplex = float[2];
using cufftDoubleComplex = double[2];

cufftResult cufftGetVersion(int* version);
cufftResult cufftCreate(cufftHandle* plan);
cufftResult cufftDestroy(cufftHandle plan);
/// The caller must always give the work area.
cufftResult cufftSetAutoAllocation(cufftHandle plan, int allocates);
cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long* lengths,
                                long long* in_embedding, long long in_stride, long long in_distance,
                                long long* out_embedding, long long out_stride,
                                long long out_distance, cufftType type, long long batch,
                                std::size_t* work_bytes);
cufftResult cufftSetWorkArea(cufftHandle plan, void* work_area);
cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream);

cufftResult cufftExecR2C(cufftHandle plan, float* from, cufftComplex* to);
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* from, float* to);
cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* from, cufftComplex* to, int sign);
cufftResult cufftExecD2Z(cufftHandle plan, double* from, cufftDoubleComplex* to);
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* from, double* to);
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* from, cufftDoubleComplex* to,
                         int sign);

// NOLINTEND(readability-identifier-naming)
