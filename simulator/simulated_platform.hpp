#pragma once

#include "host/platform.hpp"

namespace distbench {

/// SimGrid's clock, and the host of whichever simulated rank is calling.
class SimulatedPlatform final : public Platform {
 public:
  /// The ranks' memory is real, so each node gets an equal share of this machine's.
  SimulatedPlatform(const std::string& cluster_name, std::int64_t nodes);

  [[nodiscard]] double seconds() const override;
  void sleep(double duration) const override;
  void spin(double duration) const override { sleep(duration); }
  [[nodiscard]] HostDescription host() const override;

  [[nodiscard]] std::optional<Speeds> described_speeds() const override;
  /// The roofline's time: whichever of the bytes and the operations takes longer.
  void charge_for(double bytes, double operations) const override;
  [[nodiscard]] bool is_simulated() const override { return true; }

 private:
  std::string model_;
  std::int64_t free_bytes_;
};

}  // namespace distbench
