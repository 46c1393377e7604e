#pragma once

#include "driver/launch.hpp"

namespace distbench::driver {

/// The old or the new command of a paired run.
class Side {
 public:
  /// It is planned and launched in `folder`, which is empty for the current one. Throws InputError.
  Side(Request request, Words command, std::filesystem::path folder, const RankParts& parts);

  /// If neither program links MPI and nothing asks for ranks, they get one, and not every core.
  static void settle_ranks(Side& one, Side& other);

  [[nodiscard]] const std::vector<PlannedPoint>& points() const { return points_; }

  /// Nothing if it was stopped.
  std::optional<Launched> launch(std::size_t point);

 private:
  void plan();

  Request request_;
  std::filesystem::path folder_;
  const RankParts& parts_;
  std::vector<PlannedPoint> points_;
  bool is_distbench_ = false;
};

}  // namespace distbench::driver
