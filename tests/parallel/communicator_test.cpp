#include <gtest/gtest.h>

#include "parallel/agreement.hpp"
#include "timing/rank_timings.hpp"

namespace distbench {
namespace {

TEST(Agreement, AFailureOnOneRankReachesAll) {
  const Communicator world = Communicator::world();
  const int last = world.size() - 1;
  try {
    all_or_none(world, [&] {
      if (world.rank() == last) throw std::runtime_error("only here");
    });
    ADD_FAILURE() << "nothing was thrown";
  } catch (const AgreedError& error) {
    EXPECT_EQ(error.rank(), last);
    EXPECT_STREQ(error.what(), "only here");
  }
}

TEST(Communicator, OrderingByNodePacksRanksThatWereDealtRoundRobin) {
  const Communicator world = Communicator::world();
  const std::vector<int> order = world.ordered_by(world.rank() % 2).gather(world.rank());
  for (int place = 0; place < std::ssize(order); ++place) {
    const int on_first_node = (world.size() + 1) / 2;
    EXPECT_EQ(order[place], place < on_first_node ? 2 * place : 2 * (place - on_first_node) + 1);
  }
}

TEST(RankTimings, RanksMayHaveDifferentRegions) {
  const Communicator world = Communicator::world();
  Totals totals{{"shared", {1, 1.0 + world.rank()}}};
  if (world.rank() == world.size() - 1) totals["last"] = {3, 5};
  const std::vector<Timing> timings = gather_timings(world, totals);
  if (!world.is_root()) return;
  std::vector<double> only_last(world.size());
  only_last.back() = 5;
  EXPECT_EQ(timings.at(0), (Timing{"last", 3, only_last}));
  EXPECT_EQ(timings.at(1).rank_seconds.back(), world.size());
}

}  // namespace
}  // namespace distbench
