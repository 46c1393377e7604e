#pragma once

#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {

/// Starts a script whose times a fake GPU keeps, so that they are exact.
inline constexpr const char* on_gpu = R"(load="$BIN/fakes/libcuda.so.1" start stream )";

/// Runs scripted_application.
class Application : public ShellTest {
 protected:
  /// Returns what it said, after checking that every rank came to its end.
  std::string launch(int ranks, const std::string& script, const std::string& before = "") {
    const Outcome outcome =
        run(before + " $MPIRUN -n " + std::to_string(ranks) + " scripted_application " + script);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(occurrences(outcome.out, "survived"), ranks) << outcome;
    return outcome.out + outcome.error;
  }

  nlohmann::json last_point() { return exported_points().back(); }

  static auto is_milliseconds(double value) { return testing::DoubleNear(1e-3 * value, 1e-8); }
  static int timed_steps(const nlohmann::json& point) {
    return point["samples"].get<int>() * point["steps_per_sample"].get<int>();
  }
  static double region(const nlohmann::json& point, const char* name,
                       const char* statistic = "mean") {
    return point["regions"].at(name).at(statistic);
  }
};

}  // namespace distbench::test
