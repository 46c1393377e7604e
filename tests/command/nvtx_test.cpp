#include <gmock/gmock.h>

#include <set>

#include "text/names.hpp"

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

/// How often each path of nested ranges was entered. Fails unless they balance.
std::map<std::string, int> entered_paths(const std::string& log) {
  std::map<std::string, int> counts;
  std::vector<std::string> open;
  for (const std::string& line : split(log, '\n')) {
    if (line.starts_with('+')) {
      open.push_back(line.substr(1));
      ++counts[join(open, "/")];
    } else if (line == "-") {
      EXPECT_FALSE(open.empty());
      if (!open.empty()) open.pop_back();
    }
  }
  EXPECT_THAT(open, testing::IsEmpty());
  return counts;
}

using testing::Pair;
using Nvtx = ShellTest;

TEST_F(Nvtx, RangesFireOnEveryRankBalancedAndNested) {
  succeed(
      "$MPIRUN -n 2 env NVTX_INJECTION64_PATH=\"$BIN/libnvtx_listener.so\" "
      "distbench --size 8 --steps 500 --samples 10 --overlap off");
  const std::vector<std::string> logs = split(trim(succeed("ls ranges-*.log")), '\n');
  EXPECT_EQ(logs.size(), 2);
  for (const std::string& log : logs) {
    std::map<std::string, int> counts = entered_paths(read_file(folder / log));
    // The timed pass has them too.
    EXPECT_GT(counts["step"], 5000);
    for (const char* path : {"step/compute", "step/halo/pack", "step/halo/unpack"}) {
      EXPECT_EQ(counts[path], counts["step"]) << path;
    }
    EXPECT_EQ(counts["step/halo/wait"], 2 * counts["step"]);
    for (const char* path : {"io", "mpi_init", "allocation", "first_step/step"}) {
      EXPECT_EQ(counts[path], 1) << path;
    }
  }
}

TEST_F(Nvtx, AnApplicationsRangesBalanceEvenIfItsCallsDoNot) {
  succeed(
      "NVTX_INJECTION64_PATH=\"$BIN/libnvtx_listener.so\" scripted_application +before -before "
      "start repeat=3 +step +halo +forgotten -halo -stray -step done +last finish");
  const auto counts = entered_paths(succeed("cat ranges-*.log"));
  EXPECT_THAT(counts, testing::ElementsAre(Pair("before", 1), Pair("last", 1), Pair("step", 3),
                                           Pair("step/halo", 3), Pair("step/halo/forgotten", 3)));
}

}  // namespace
}  // namespace distbench::test
