// For builds with no FFT library. The plan refuses what needs one.

#include <stdexcept>

#include "device/fft.hpp"

namespace distbench::device {

std::string fft_description() { return {}; }

Fft::Plans Fft::make_plans(const Stream& /*stream*/, const FftBatch& /*batch*/,
                           Buffer& /*work_area*/) {
  throw std::logic_error(why_no_fft());
}

}  // namespace distbench::device
