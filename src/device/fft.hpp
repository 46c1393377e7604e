#pragma once

#include <functional>
#include <string>
#include <vector>

#include "device/memory.hpp"

namespace distbench::device {

/// The library's name and version, or empty if this build has no FFT library.
std::string fft_description();

/// Why a build has none, and the fix.
std::string why_no_fft();

/// Many transforms of one shape, on densely packed values.
struct FftBatch {
  /// The slowest axis first.
  std::vector<Index> lengths;
  Index count = 0;
  /// Of a real number: 4 or 8.
  int value_bytes = 0;
  /// If there are real values, each transform follows the one before, and its last axis becomes
  /// n/2 + 1 complex ones. If not, the transforms are in place, and interleaved value by value.
  void* real = nullptr;
  void* spectrum = nullptr;

  /// Of one transform.
  [[nodiscard]] Index values() const;
  [[nodiscard]] Index spectrum_values() const;
  /// The work area to plan for, by arithmetic alone. It is zero on a CPU.
  [[nodiscard]] Index work_bytes() const;
};

/// Fourier transforms by FFTW, cuFFT or hipFFT. Forward and then backward multiplies by values().
class Fft {
 public:
  /// It may overwrite the batch's memory. Transforms on one stream may share a work area, which
  /// must outlive them. It is replaced with a larger one if the library asks for more.
  Fft(const Stream& stream, const FftBatch& batch, Buffer& work_area);

  void forward() const { run(plans_.forward); }
  /// It may overwrite the spectrum.
  void backward() const { run(plans_.backward); }

 private:
  struct Plans {
    std::function<void()> forward;
    std::function<void()> backward;
  };

  /// Each library defines it.
  static Plans make_plans(const Stream& stream, const FftBatch& batch, Buffer& work_area);
  void run(const std::function<void()>& plan) const;

  const Stream& stream_;
  Index values_;
  CellCost cost_;
  Plans plans_;
};

}  // namespace distbench::device
