#include "sweep/watchdog/stall_report.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch_folder.hpp"

namespace distbench::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

RankState waiter(int rank, std::uint64_t progress = 9) {
  return {rank, "node \"7\"", "timing", "step/halo/wait", true, progress};
}

TEST(StallReport, BlamesTheRankAtWorkThenTheSilentOneThenTheLaggard) {
  const RankState busy{2, "b", "timing", "step/compute", false, 20};
  EXPECT_EQ(blame_for_stall({waiter(0), busy}, 4), "rank 2 on b, in step/compute while timing");
  EXPECT_THAT(blame_for_stall({waiter(0), waiter(2)}, 3), StartsWith("rank 1 does not answer"));
  EXPECT_THAT(blame_for_stall({waiter(0), waiter(1, 3)}, 2), HasSubstr("behind is rank 1"));
  EXPECT_THAT(blame_for_stall({waiter(0), waiter(1)}, 2), HasSubstr("none can be blamed"));
}

TEST(StallReport, OneRankGetsTheStandingAnswersAndLeavesNoFile) {
  const ScratchFolder folder;
  std::vector<StallReport> ranks(3, StallReport(folder / "stall"));
  for (int rank = 0; rank < 3; ++rank) ranks[rank].answer(waiter(rank));
  ranks[2].withdraw();
  const auto answers = ranks[1].take_answers(waiter(1));
  ASSERT_TRUE(answers);
  ASSERT_EQ(answers->size(), 2);
  EXPECT_EQ(blame_for_stall({answers->back()}, 1), blame_for_stall({waiter(0)}, 1));
  EXPECT_FALSE(ranks[0].take_answers(waiter(0)));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(StallReport, ARankThatCannotWriteSpeaksForItself) {
  const ScratchFolder folder;
  StallReport call(folder / "missing/stall");
  call.answer(waiter(0));
  EXPECT_EQ(call.take_answers(waiter(0)).value().size(), 1);
}

}  // namespace
}  // namespace distbench::test
