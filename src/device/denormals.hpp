#pragma once

#include <cstdint>

namespace distbench::device {

/// While it lives, the calling thread reads and writes denormal numbers as zero, on x86-64 and
/// AArch64. A CPU can take many times longer over them, so a flow would slow down as it decayed.
/// Only kernels and transforms run so, and the rest of a program keeps its own mode.
class FlushDenormals {
 public:
  FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
  ~FlushDenormals();

 private:
  std::uint64_t saved_mode_;
};

}  // namespace distbench::device
