#pragma once

#include <optional>

#include "host/host_probe.hpp"

namespace distbench {

/// What one rank's processor can do.
struct Speeds {
  double bytes_per_second = 0;
  double operations_per_second = 0;
};

/// The clock, and the machine that the calling rank runs on. This one is Linux's. A simulator hands
/// in its own.
class Platform {
 public:
  virtual ~Platform() = default;

  /// Since some fixed moment.
  [[nodiscard]] virtual double seconds() const;
  virtual void sleep(double duration) const;
  /// Keeps the processor busy.
  virtual void spin(double duration) const;
  [[nodiscard]] virtual HostDescription host() const { return describe_host(); }

  /// A simulated machine is described, and so need not be measured.
  [[nodiscard]] virtual std::optional<Speeds> described_speeds() const { return std::nullopt; }
  /// Is told of a kernel that has run, since on a simulated clock that took no time.
  virtual void charge_for(double /*bytes*/, double /*operations*/) const {}
  [[nodiscard]] virtual bool is_simulated() const { return false; }
};

const Platform& platform();

/// Call it before any rank starts. `replacement` must outlive them all.
void use_platform(const Platform& replacement);

}  // namespace distbench
