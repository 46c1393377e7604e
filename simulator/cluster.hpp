#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "host/platform.hpp"

namespace simgrid::s4u {
class Host;
}

namespace distbench {

/// Where a simulated rank runs. Each has a core of its own.
struct SimulatedRank {
  simgrid::s4u::Host* host = nullptr;
  int core = 0;
  /// The memory traffic that takes as long as one operation.
  double bytes_per_operation = 0;
  double launch_seconds = 0;
};

/// SimGrid, with a platform file loaded. There can be only one.
class Cluster {
 public:
  /// Throws InputError.
  explicit Cluster(const std::filesystem::path& platform_file);

  /// Fills the hosts in order of name. By default a host takes a rank for each core, or more if
  /// the ranks would not fit otherwise.
  [[nodiscard]] std::vector<SimulatedRank> place(int ranks, std::optional<int> per_node) const;

  /// Runs `main` on each rank. Returns the greatest exit status.
  int run(const std::vector<SimulatedRank>& ranks, const std::function<int()>& main);

  /// The file's name and a hash of its text, so that points from different clusters never pool.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  std::vector<simgrid::s4u::Host*> hosts_;
};

/// The rank that is calling.
const SimulatedRank& this_rank();

}  // namespace distbench
