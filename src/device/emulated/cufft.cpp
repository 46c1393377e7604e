#include "device/emulated/cufft.hpp"

#include <fftw3.h>

#include <cstdlib>
#include <numeric>

#include "device/emulated/device_memory.hpp"
#include "device/emulated/scheduler.hpp"

namespace distbench::device::emulated {

struct FftPlan {
  /// As in cuFFT's advanced layout, which FFTW's "many" interface shares.
  struct Layout {
    std::vector<int> embedding;
    int stride = 1;
    int distance = 0;
  };

  cufftType type{};
  std::vector<int> lengths;
  int batch = 0;
  Layout in;
  Layout out;
  void* work_area = nullptr;
  std::size_t work_bytes = 0;
  Queue* stream = nullptr;
};

namespace {

int product_of(const std::vector<int>& lengths) {
  return std::accumulate(lengths.begin(), lengths.end(), 1, std::multiplies());
}

/// With no embedding, transforms are packed one after another, whatever the stride and distance.
FftPlan::Layout layout_of(std::vector<int> lengths, bool is_half_spectrum,
                          const long long* embedding, long long stride, long long distance) {
  if (embedding != nullptr) {
    return {{embedding, embedding + lengths.size()},
            static_cast<int>(stride),
            static_cast<int>(distance)};
  }
  if (is_half_spectrum) lengths.back() = lengths.back() / 2 + 1;
  return {lengths, 1, product_of(lengths)};
}

template <class MakePlan, class Plan, class From, class To, class... Sign>
cufftResult queue_transform(const FftPlan& plan, cufftType type, MakePlan make_plan,
                            void (*execute)(Plan), void (*destroy_plan)(Plan), From* from, To* to,
                            Sign... sign) {
  if (type != plan.type || !is_device_memory(from) || !is_device_memory(to)) {
    return CUFFT_INVALID_VALUE;
  }
  if (!is_device_memory(plan.work_area) || !stays_in_bounds(plan.work_area, plan.work_bytes)) {
    return CUFFT_NO_WORKSPACE;
  }
  plan.stream->push([=] {
    // So that nothing can count on what was there.
    std::memset(plan.work_area, 0xff, plan.work_bytes);
    auto* made = make_plan(static_cast<int>(plan.lengths.size()), plan.lengths.data(), plan.batch,
                           from, plan.in.embedding.data(), plan.in.stride, plan.in.distance, to,
                           plan.out.embedding.data(), plan.out.stride, plan.out.distance, sign...,
                           FFTW_ESTIMATE);
    // FFTW refuses only what no caller could mean.
    if (made == nullptr) std::abort();
    execute(made);
    destroy_plan(made);
  });
  return CUFFT_SUCCESS;
}

}  // namespace
}  // namespace distbench::device::emulated

// NOLINTBEGIN(readability-identifier-naming): the names are cuFFT's.

using distbench::device::emulated::queue_transform;

cufftResult cufftGetVersion(int* version) {
  *version = 11000;
  return CUFFT_SUCCESS;
}

cufftResult cufftCreate(cufftHandle* plan) {
  *plan = new distbench::device::emulated::FftPlan;
  return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle plan) {
  delete plan;
  return CUFFT_SUCCESS;
}

cufftResult cufftSetAutoAllocation(cufftHandle /*plan*/, int allocates) {
  return allocates == 0 ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long* lengths,
                                long long* in_embedding, long long in_stride, long long in_distance,
                                long long* out_embedding, long long out_stride,
                                long long out_distance, cufftType type, long long batch,
                                std::size_t* work_bytes) {
  using namespace distbench::device::emulated;
  if (rank < 1 || rank > 3 || batch < 1) return CUFFT_INVALID_VALUE;
  plan->type = type;
  plan->lengths.assign(lengths, lengths + rank);
  plan->batch = static_cast<int>(batch);
  plan->in = layout_of(plan->lengths, type == CUFFT_C2R || type == CUFFT_Z2D, in_embedding,
                       in_stride, in_distance);
  plan->out = layout_of(plan->lengths, type == CUFFT_R2C || type == CUFFT_D2Z, out_embedding,
                        out_stride, out_distance);
  const std::size_t complex_bytes =
      type >= CUFFT_D2Z ? sizeof(cufftDoubleComplex) : sizeof(cufftComplex);
  *work_bytes = plan->work_bytes = complex_bytes * batch * product_of(plan->lengths);
  return CUFFT_SUCCESS;
}

cufftResult cufftSetWorkArea(cufftHandle plan, void* work_area) {
  plan->work_area = work_area;
  return CUFFT_SUCCESS;
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
  plan->stream = stream;
  return CUFFT_SUCCESS;
}

cufftResult cufftExecR2C(cufftHandle plan, float* from, cufftComplex* to) {
  return queue_transform(*plan, CUFFT_R2C, fftwf_plan_many_dft_r2c, fftwf_execute,
                         fftwf_destroy_plan, from, to);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* from, float* to) {
  return queue_transform(*plan, CUFFT_C2R, fftwf_plan_many_dft_c2r, fftwf_execute,
                         fftwf_destroy_plan, from, to);
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* from, cufftComplex* to, int sign) {
  return queue_transform(*plan, CUFFT_C2C, fftwf_plan_many_dft, fftwf_execute, fftwf_destroy_plan,
                         from, to, sign);
}

cufftResult cufftExecD2Z(cufftHandle plan, double* from, cufftDoubleComplex* to) {
  return queue_transform(*plan, CUFFT_D2Z, fftw_plan_many_dft_r2c, fftw_execute, fftw_destroy_plan,
                         from, to);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* from, double* to) {
  return queue_transform(*plan, CUFFT_Z2D, fftw_plan_many_dft_c2r, fftw_execute, fftw_destroy_plan,
                         from, to);
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* from, cufftDoubleComplex* to,
                         int sign) {
  return queue_transform(*plan, CUFFT_Z2Z, fftw_plan_many_dft, fftw_execute, fftw_destroy_plan,
                         from, to, sign);
}

// NOLINTEND(readability-identifier-naming)
