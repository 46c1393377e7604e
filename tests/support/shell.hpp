#pragma once

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <string>

#include "tests/support/scratch_folder.hpp"

namespace distbench::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string error;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

/// Runs commands as a user would, in an empty folder, with the built programs on the path.
class ShellTest : public testing::Test {
 protected:
  /// In `script`, $MPIRUN is the launcher, $BIN holds the programs, $SOURCE is the checkout, and
  /// $QUICK makes a point brief.
  [[nodiscard]] Outcome run(const std::string& script) const;

  /// Runs a script that must succeed, and returns its standard output.
  std::string succeed(const std::string& script) const;

  /// The "points" of `distbench-report export`.
  [[nodiscard]] nlohmann::json exported_points(const std::string& file = "results.h5") const;

  /// The first of the "series" of `distbench-report scaling`.
  [[nodiscard]] nlohmann::json reported_series(const std::string& file = "results.h5") const;

  ScratchFolder folder;

 private:
  ScratchFolder captures_;
};

int occurrences(const std::string& text, const std::string& part);

}  // namespace distbench::test
