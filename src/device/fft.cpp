#include "device/fft.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "device/runtime.hpp"
#include "host/platform.hpp"

namespace distbench::device {
namespace {

/// For each value that is transformed. 5 n log₂ n operations is the usual count for complex ones.
CellCost cost_of(const FftBatch& batch) {
  const auto values = static_cast<double>(batch.values());
  const double spectrum = 2 * static_cast<double>(batch.spectrum_values()) / values;
  const double input = batch.real != nullptr ? 1 : 2;
  const auto passes = static_cast<double>(batch.lengths.size());
  return {.bytes = (input + (2 * passes - 1) * spectrum) * batch.value_bytes,
          .operations = 2.5 * input * std::log2(values)};
}

bool has_large_prime_factor(Index length) {
  constexpr Index largest_radix = 127;
  for (Index factor = 2; factor <= largest_radix; ++factor) {
    while (length > 1 && length % factor == 0) length /= factor;
  }
  return length > 1;
}

}  // namespace

std::string why_no_fft() {
  std::string library = "FFTW";
  if (is_gpu() && !is_emulated()) library = gpu_platform() == "cuda" ? "cuFFT" : "hipFFT";
  return "this build has no " + library + "; install it, or set FFT_ROOT, and build again";
}

Index FftBatch::values() const {
  return std::accumulate(lengths.begin(), lengths.end(), Index{1}, std::multiplies());
}

Index FftBatch::spectrum_values() const {
  return real == nullptr ? values() : values() / lengths.back() * (lengths.back() / 2 + 1);
}

// cuFFT's guide gives from one to eight complex values for each value that is transformed. The most
// is for Bluestein's algorithm, which serves lengths with a large prime factor.
Index FftBatch::work_bytes() const {
  if (!is_gpu()) return 0;
  const Index copies = std::ranges::any_of(lengths, has_large_prime_factor) ? 8 : 1;
  return copies * count * values() * 2 * value_bytes;
}

Fft::Fft(const Stream& stream, const FftBatch& batch, Buffer& work_area)
    : stream_(stream),
      values_(batch.count * batch.values()),
      cost_(cost_of(batch)),
      plans_(values_ > 0 ? make_plans(stream, batch, work_area) : Plans{}) {}

void Fft::run(const std::function<void()>& plan) const {
  if (!plan) return;
  LaunchObserver* observer = stream_.observer();
  if (observer != nullptr) observer->before_launch(stream_, {"fft", values_, cost_});
  plan();
  const auto values = static_cast<double>(values_);
  platform().charge_for(values * cost_.bytes, values * cost_.operations);
  if (observer != nullptr) observer->after_launch(stream_);
}

}  // namespace distbench::device
