#include "decomposition/overlap.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "decomposition/field_checks.hpp"
#include "device/runtime.hpp"
#include "host/platform.hpp"
#include "timing/recorder.hpp"

#include "tests/device/launch_probes.hpp"
#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

/// Moves nothing, and asks `progress` whether it needs more.
class FakeTransport final : public Transport {
 public:
  std::unique_ptr<Channel> open(const MessageBuffers& /*buffers*/) override {
    return std::make_unique<FakeChannel>(progress);
  }

  std::function<bool()> progress;

 private:
  class FakeChannel final : public Channel {
   public:
    explicit FakeChannel(const std::function<bool()>& progress) : progress_(progress) {}

    void begin(const device::Stream& /*stream*/) override {}
    bool progress() override { return progress_(); }
    void finish(const device::Stream& /*stream*/) override {}

   private:
    const std::function<bool()>& progress_;
  };
};

/// One rank that sends itself messages along one axis.
struct Exchanging {
  explicit Exchanging(int axis, bool overlap = true)
      : domain(Communicator::world(),
               Partition::even({256, 64, 64}, {1, 1, 1}, {axis == 0, axis == 1, axis == 2}),
               transport, {.overlap = overlap, .self_messages = true}) {
    transport.progress = [this] { return ++polls < polls_needed; };
  }

  /// Returns the first box.
  Box step() {
    std::vector<Box> boxes;
    const Recorder::Scope whole(domain.recorder(), domain.recorder().regions().step());
    halos.exchange_and_compute([&](const Box& box) {
      boxes.push_back(box);
      domain.compute("fill", [&] { fill_with_nan(domain.stream(), field, box); });
    });
    return boxes.front();
  }

  int polls = 0;
  int polls_needed = 1000;
  FakeTransport transport;
  Domain domain;
  Field<float> field = domain.add_field<float>("q", {{1, 1, 1}});
  HaloExchange& halos = domain.add_exchange({field}, Reach::faces);
};

class Overlap : public testing::Test {
 protected:
  void SetUp() override {
    if (Communicator::world().size() > 1) GTEST_SKIP() << "more ranks would only repeat it";
    if (device::is_gpu() || device::host_threads() > 4) GTEST_SKIP() << "it counts a CPU's tiles";
  }
};

TEST_F(Overlap, TheMainThreadPollsDuringTheInteriorUntilTheMessagesHaveArrived) {
  Exchanging rank(2);
  rank.transport.progress = [&, main = std::this_thread::get_id()] {
    EXPECT_EQ(std::this_thread::get_id(), main);
    return ++rank.polls < rank.polls_needed;
  };
  const Index interior = rank.step().cells();
  EXPECT_EQ(interior, 256 * 64 * 62);
  EXPECT_EQ(rank.polls, interior / device::host_threads() / device::Poller::cells_between_polls);
  EXPECT_EQ(rank.domain.stream().poller(), nullptr);

  rank.polls = 0;
  rank.polls_needed = 2;
  rank.step();
  EXPECT_EQ(rank.polls, 2);

  Exchanging without(2, false);
  without.step();
  EXPECT_EQ(without.polls, 0);
}

TEST_F(Overlap, AFluxKernelIsPolledWithinATile) {
  Exchanging rank(2);
  const Box one_tile{{}, {256, 64, 16}};
  rank.halos.begin();
  outflows(rank.domain.stream(), one_tile.end, one_tile, 3);
  rank.halos.finish();
  EXPECT_GE(rank.polls, 4 / device::host_threads());
}

TEST_F(Overlap, AFailedPollIsThrownOutsideTheLaunch) {
  Exchanging rank(2);
  rank.transport.progress = []() -> bool { throw std::runtime_error("synthetic"); };
  EXPECT_THROW(rank.step(), std::runtime_error);
}

TEST_F(Overlap, TheTimeOfPollsCountsAsHaloAndAddsNoRegion) {
  constexpr double poll_seconds = 0.01;
  Exchanging rank(2);
  rank.transport.progress = [] {
    platform().sleep(poll_seconds);
    return false;
  };
  Recorder& recorder = rank.domain.recorder();
  recorder.set_warm_up(0);
  recorder.time_on_host();
  rank.step();
  Totals totals = recorder.regions().totals();
  EXPECT_GE(totals["step/halo/wait"].seconds, 0.99 * poll_seconds);
  EXPECT_EQ(totals["step/halo/wait"].calls, 2);
  EXPECT_GT(totals["step/compute/fill"].seconds, 0);
  EXPECT_GE(totals["step/other"].seconds, 0);
}

TEST_F(Overlap, RowsAreSplitInAsManyPlanesAsLastTheMessages) {
  const Box whole{{}, {256, 8, 100}};
  const Box interior{{1, 0, 0}, {255, 8, 100}};
  // Seven eighths of each row can be early.
  EXPECT_NEAR(split_share_for(interior, whole, 7, 32), 1.2 / 4, 1e-12);
  EXPECT_EQ(split_share_for(interior, whole, 0, 0), 1);

  Exchanging rank(0);
  EXPECT_EQ(rank.step().extent(2), 8);
  rank.halos.fit_to_messages(1e6);
  EXPECT_EQ(rank.step().extent(2), 64);
  rank.halos.fit_to_messages(0);
  EXPECT_EQ(rank.step().extent(2), 1);
}

}  // namespace
}  // namespace distbench::test
