#pragma once

#include <map>

#include "device/kernel_entry.hpp"
#include "device/loaded_kernel.hpp"
#include "sweep/plan/planned_point.hpp"
#include "sweep/startup/phases.hpp"

namespace distbench {

/// The kernels of a point's step, compiled at run time. Those that only start, check or measure it
/// stay built in, so that a poorly optimised step cannot lower its own ceilings.
class JitModules final : public device::KernelChooser {
 public:
  /// Collective. Learns the kernels by taking a few steps that launch nothing. From then on the
  /// domain launches this object's, so it must outlive the domain. Throws AgreedError.
  JitModules(const PlannedPoint& planned, Domain& domain, Simulation& simulation, Phases& phases);

  const void* choose(const device::KernelEntry& entry) override;

  void forget_built_ins() { last_built_in_ = nullptr; }
  /// Throws if one was launched since then, for its time would pass for a compiled kernel's.
  void check_no_built_ins() const;

  [[nodiscard]] const std::vector<ModuleRecord>& modules() const { return modules_; }
  [[nodiscard]] int threads() const { return threads_; }
  /// Why this rank could not write to the cache, or "".
  [[nodiscard]] const std::string& cache_trouble() const { return cache_trouble_; }

 private:
  int threads_;
  std::map<const device::KernelEntry*, device::LoadedKernel> loaded_;
  std::vector<ModuleRecord> modules_;
  std::string cache_trouble_;
  const char* last_built_in_ = nullptr;
};

}  // namespace distbench
