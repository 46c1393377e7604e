#include "analysis/history/stored_key.hpp"

#include <gtest/gtest.h>

#include <random>

#include "results/point_names.hpp"

namespace distbench::test {
namespace {

TEST(StoredKey, GivesBackEveryKeyWhateverWordsItsNamesHold) {
  std::mt19937 random(14);
  const auto one_of = [&](std::vector<std::string> words) {
    return words[random() % words.size()];
  };
  const auto count = [&] { return static_cast<std::int64_t>(1 + random() % 2000); };
  for (int trial = 0; trial < 300; ++trial) {
    PointKey key{{one_of({"ocean", "solver (v2) on gpus", "a and b", "2 ranks as 1x1x2"}),
                  {{one_of({"scheme", "time-step", "my_option"}), one_of({"weno5", "a b", ""})}},
                  one_of({"weak", "strong", "none"}),
                  {count(), count(), count()}},
                 {count(), count(), {count(), count(), count()}},
                 {count(), "f32", "cuda", "nccl", trial % 2 == 0},
                 {one_of({"Zen", "POWER9, altivec supported", "A + B"}), one_of({"", "H100"})}};
    if (trial % 3 == 0) key.flags = {{"self_messages", "on"}, {"profiler", "nsys"}};
    if (trial % 5 == 0) {
      key.backend = instrumented_word;
      key.precision = key.transport = "";
      restore_source(key);
    }
    EXPECT_EQ(key_of(metric_of(key)), key) << describe_key(key);
    EXPECT_EQ(metric_of(key).gates, trial % 3 != 0);
  }
}

TEST(StoredKey, APointThatWasNeverReachedIsInTheSeriesOfOneThatWas) {
  PointKey key{{"ocean", {}, "weak", {8, 8, 8}},
               {2, 2, {2, 1, 1}},
               {1, "f64", "hip", "nccl", true},
               {"Zen", "MI250X"}};
  for (const bool profiled : {false, true}) {
    if (profiled) key.flags["profile"] = "on";
    Metric reached = metric_of(key);
    reached.point.clear();
    EXPECT_EQ(metric_of_planned(describe_attempt(key, "1:50")), reached);
    EXPECT_FALSE(key_of(reached));
  }
}

}  // namespace
}  // namespace distbench::test
