// cuFFT and hipFFT, which differ only in their names.

#if defined(DISTBENCH_GPU_CUDA)
#if defined(DISTBENCH_EMULATED)
#include "device/emulated/cufft.hpp"
#else
#include <cufft.h>
#endif
#define DISTBENCH_FFT(name) cufft##name
#define DISTBENCH_FFT_CONSTANT(name) CUFFT_##name
#else
#include <hipfft/hipfft.h>
#define DISTBENCH_FFT(name) hipfft##name
#define DISTBENCH_FFT_CONSTANT(name) HIPFFT_##name
#endif

#include <fmt/format.h>

#include <memory>
#include <stdexcept>

#include "device/backends/gpu_api.hpp"
#include "device/fft.hpp"
#include "device/runtime.hpp"

#define DISTBENCH_FFT_CALL(name, ...) check_fft(DISTBENCH_FFT(name)(__VA_ARGS__), #name)

namespace distbench::device {
namespace {

using FftType = DISTBENCH_FFT(Type);

const char* fft_name() {
  if (is_emulated()) return "emulated cuFFT";
  return gpu_platform() == "cuda" ? "cuFFT" : "hipFFT";
}

void check_fft(DISTBENCH_FFT(Result) result, const char* what) {
  if (result == DISTBENCH_FFT_CONSTANT(SUCCESS)) return;
  if (result == DISTBENCH_FFT_CONSTANT(ALLOC_FAILED)) {
    throw std::runtime_error(fmt::format("no memory for {}; use a smaller --size", fft_name()));
  }
  throw std::runtime_error(
      fmt::format("{} {} failed with code {}", fft_name(), what, static_cast<int>(result)));
}

struct FftHandle {
  FftHandle() { DISTBENCH_FFT_CALL(Create, &native); }
  FftHandle(const FftHandle&) = delete;
  FftHandle& operator=(const FftHandle&) = delete;
  ~FftHandle() { static_cast<void>(DISTBENCH_FFT(Destroy)(native)); }

  DISTBENCH_FFT(Handle) native{};
  const Buffer* work_area = nullptr;
};

using SharedHandle = std::shared_ptr<FftHandle>;

SharedHandle plan_of(const Stream& stream, const FftBatch& batch, FftType type, Buffer& work_area) {
  auto handle = std::make_shared<FftHandle>();
  // Or each plan would take a work area of its own, which no memory check knows of.
  DISTBENCH_FFT_CALL(SetAutoAllocation, handle->native, 0);
  std::vector<long long> lengths(batch.lengths.begin(), batch.lengths.end());
  // With no embedding, the library packs the transforms one after another, and ignores the strides.
  long long* embedding = batch.real == nullptr ? lengths.data() : nullptr;
  const long long stride = batch.real == nullptr ? batch.count : 1;
  std::size_t work_bytes = 0;
  DISTBENCH_FFT_CALL(MakePlanMany64, handle->native, static_cast<int>(lengths.size()),
                     lengths.data(), embedding, stride, 1, embedding, stride, 1, type, batch.count,
                     &work_bytes);
  if (static_cast<Index>(work_bytes) > work_area.bytes()) {
    // The old one goes first, so that there are never two.
    work_area = {};
    work_area = Buffer("the FFT's work area", static_cast<Index>(work_bytes));
  }
  handle->work_area = &work_area;
  DISTBENCH_FFT_CALL(SetStream, handle->native, gpu::native(stream));
  return handle;
}

template <class Handle, class From, class To, class... Direction>
std::function<void()> bound(DISTBENCH_FFT(Result) (*execute)(Handle, From*, To*, Direction...),
                            const SharedHandle& plan, void* from, void* to,
                            Direction... direction) {
  return [=] {
    // Each time, since a later plan may have replaced it.
    DISTBENCH_FFT_CALL(SetWorkArea, plan->native, plan->work_area->data());
    check_fft(execute(plan->native, static_cast<From*>(from), static_cast<To*>(to), direction...),
              "transform");
  };
}

}  // namespace

std::string fft_description() {
  int version = 0;
  DISTBENCH_FFT_CALL(GetVersion, &version);
  return fmt::format("{} {}", fft_name(), version);
}

Fft::Plans Fft::make_plans(const Stream& stream, const FftBatch& batch, Buffer& work_area) {
  const auto in_place = [&](auto execute, FftType type) {
    // The sign of the exponent, in both libraries.
    constexpr int forward_sign = -1;
    const SharedHandle plan = plan_of(stream, batch, type, work_area);
    return Plans{bound(execute, plan, batch.spectrum, batch.spectrum, forward_sign),
                 bound(execute, plan, batch.spectrum, batch.spectrum, -forward_sign)};
  };
  const auto of_reals = [&](auto from_real, FftType from_type, auto to_real, FftType to_type) {
    return Plans{
        bound(from_real, plan_of(stream, batch, from_type, work_area), batch.real, batch.spectrum),
        bound(to_real, plan_of(stream, batch, to_type, work_area), batch.spectrum, batch.real)};
  };
  if (batch.real == nullptr) {
    return batch.value_bytes == 8 ? in_place(DISTBENCH_FFT(ExecZ2Z), DISTBENCH_FFT_CONSTANT(Z2Z))
                                  : in_place(DISTBENCH_FFT(ExecC2C), DISTBENCH_FFT_CONSTANT(C2C));
  }
  if (batch.value_bytes == 8) {
    return of_reals(DISTBENCH_FFT(ExecD2Z), DISTBENCH_FFT_CONSTANT(D2Z), DISTBENCH_FFT(ExecZ2D),
                    DISTBENCH_FFT_CONSTANT(Z2D));
  }
  return of_reals(DISTBENCH_FFT(ExecR2C), DISTBENCH_FFT_CONSTANT(R2C), DISTBENCH_FFT(ExecC2R),
                  DISTBENCH_FFT_CONSTANT(C2R));
}

}  // namespace distbench::device
