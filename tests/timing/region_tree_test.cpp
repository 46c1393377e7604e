#include "timing/region_tree.hpp"

#include <gmock/gmock.h>

#include <random>

#include "text/names.hpp"
#include "timing/recorder.hpp"

namespace distbench::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

/// A name begins a region, "." ends one, and a number is that many seconds.
std::map<std::string, double> seconds_after(const std::string& script, int warm_up = 0) {
  Recorder recorder;
  recorder.set_warm_up(warm_up);
  RegionTree& tree = recorder.regions();
  std::vector<RegionNode*> open{&tree.run()};
  double time = 0;
  for (const std::string& word : split(script, ' ')) {
    if (word == ".") {
      recorder.post(*open.back(), false, time);
      open.pop_back();
    } else if (std::isdigit(word.front()) != 0) {
      time += std::stod(word);
    } else {
      open.push_back(word == "step" ? &tree.step() : tree.inside(*open.back(), word));
      recorder.post(*open.back(), true, time);
    }
  }
  std::map<std::string, double> seconds;
  for (const auto& [name, total] : tree.totals()) seconds[name] = total.seconds;
  return seconds;
}

TEST(RegionTree, CommunicationMovesOutOfTheRegionsThatHoldIt) {
  EXPECT_THAT(seconds_after("step 1 ice 2 halo wait 4 . compute 8 . . 16 . io 32 . ."),
              ElementsAre(Pair("step", 63), Pair("step/compute", 26), Pair("step/compute/ice", 18),
                          Pair("step/halo", 4), Pair("step/halo/wait", 4), Pair("step/io", 32),
                          Pair("step/other", 1)));
}

TEST(RegionTree, AStepsRegionsArePerStepAfterTheWarmUpAndOthersAreInAll) {
  EXPECT_THAT(seconds_after("main step jit 90 . . step 2 . step a/b 4 . . . main 1 .", 1),
              ElementsAre(Pair("run/main", 97), Pair("step", 3), Pair("step/compute", 2),
                          Pair("step/compute/a_b", 2), Pair("step/other", 1)));
}

TEST(RegionTree, TheChildrenOfStepAddUpHoweverRegionsNest) {
  const std::array<std::string, 7> words{"compute", "halo", "reduce", "ice", "sea", "1", "3"};
  std::mt19937 random(9);
  for (int trial = 0; trial < 200; ++trial) {
    std::string script = "step";
    int depth = 0;
    double unmarked = 0;
    for (int length = 0; length < 30 || depth > 0; ++length) {
      const bool ends = depth > 0 && (length >= 30 || random() % 3 == 0);
      const std::string word = ends ? "." : words[random() % words.size()];
      const bool waits = std::isdigit(word.front()) != 0;
      if (waits && depth == 0) unmarked += std::stod(word);
      if (!waits) depth += ends ? -1 : 1;
      script += " " + word;
    }
    auto seconds = seconds_after(script + " .");
    EXPECT_EQ(seconds["step/compute"] + seconds["step/halo"] + seconds["step/reduce"] + unmarked,
              seconds["step"])
        << script;
  }
}

}  // namespace
}  // namespace distbench::test
