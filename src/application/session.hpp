#pragma once

#include <filesystem>

#include "application/declarations.hpp"
#include "application/rank_timer.hpp"
#include "parallel/communicator.hpp"

namespace distbench::application {

/// From distbench_start() to distbench_finish(), on one rank.
class Session {
 public:
  /// The root warns at once if `output` cannot be written.
  Session(Communicator ranks, std::string_view name, const std::string& output);

  /// Collective. The root saves the point, and says what became of it.
  void finish();

  [[nodiscard]] RankTimer& timer() { return timer_; }
  [[nodiscard]] Declarations& declared() { return declared_; }
  [[nodiscard]] int ranks() const { return ranks_.size(); }

 private:
  Communicator ranks_;
  std::filesystem::path output_;
  std::string started_;
  RankTimer timer_;
  Declarations declared_;
};

/// Throws InputError unless MPI is running, and is of the kind that this library was built for.
void check_mpi_is_usable();

}  // namespace distbench::application
