// Faults that only a GPU could have. The emulator must bring each to light.

#include <gmock/gmock.h>

#include "device/emulated/scheduler.hpp"
#include "device/fft.hpp"
#include "device/kernel_entry.hpp"
#include "sweep/measure/flux_tile_trial.hpp"
#include "sweep/plan/plan.hpp"

#include "tests/device/synthetic_fluxes.hpp"
#include "tests/emulated/barrier_probe.hpp"
#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

using device::emulated::StreamOrder;
using testing::HasSubstr;

/// On one rank, which sends to itself.
Point measure_with(const Catalogue& catalogue, const std::string& chosen_case,
                   const std::string& transport = "mpi-host") {
  const Request request{
      .matrix = {.cases = {chosen_case}, .sizes = {{12, 10, 8}}, .transports = {transport}},
      .self_messages = true,
      .sampling = {.steps_per_sample = 1, .samples = 1, .max_seconds = 0.001},
      .snapshots = {.count = 0}};
  return measure_on_all_ranks(make_plan(request, catalogue, 1).front());
}

enum class Dropped { no_wait, wait_for_packing, wait_for_arrival };

/// Moves the messages on a stream of its own.
class SideChannel final : public Channel {
 public:
  SideChannel(std::unique_ptr<Channel> real, Dropped dropped)
      : real_(std::move(real)), dropped_(dropped) {}

  void begin(const device::Stream& stream) override {
    if (dropped_ != Dropped::wait_for_packing) side_.follow(stream, handover_);
    real_->begin(side_);
  }
  void finish(const device::Stream& stream) override {
    real_->finish(side_);
    if (dropped_ != Dropped::wait_for_arrival) stream.follow(side_, handover_);
  }

 private:
  std::unique_ptr<Channel> real_;
  Dropped dropped_;
  device::Stream side_;
  device::Event handover_{device::Event::Use::ordering};
};

struct SideTransport final : Transport {
  SideTransport(std::unique_ptr<Transport> inner, Dropped wait)
      : real(std::move(inner)), dropped(wait) {}

  std::unique_ptr<Channel> open(const MessageBuffers& buffers) override {
    return std::make_unique<SideChannel>(real->open(buffers), dropped);
  }

  std::unique_ptr<Transport> real;
  Dropped dropped;
};

Status status_with(const std::string& transport, Dropped dropped, StreamOrder order) {
  Catalogue catalogue = built_in_catalogue();
  for (TransportKind& kind : catalogue.transports) {
    kind.create = [create = kind.create, dropped](const Communicator& ranks, std::int64_t bytes) {
      return std::make_unique<SideTransport>(create(ranks, bytes), dropped);
    };
  }
  device::emulated::set_stream_order(order);
  const Status status = measure_with(catalogue, "diffusion", transport).status;
  device::emulated::set_stream_order(StreamOrder::shuffled);
  return status;
}

TEST(Emulator, CatchesADroppedStreamWait) {
  for (const std::string transport : {"mpi-host", "mpi-device", "nccl"}) {
    SCOPED_TRACE(transport);
    for (const auto order : {StreamOrder::lazy, StreamOrder::eager, StreamOrder::shuffled}) {
      EXPECT_EQ(status_with(transport, Dropped::no_wait, order), Status::ok);
    }
    for (const Dropped dropped : {Dropped::wait_for_packing, Dropped::wait_for_arrival}) {
      // There the host itself waits for the messages.
      if (transport == "mpi-device" && dropped == Dropped::wait_for_arrival) continue;
      // NCCL's transfers come too soon only if they run before the host needs them.
      const bool needs_haste = transport == "nccl" && dropped == Dropped::wait_for_packing;
      const StreamOrder surest = needs_haste ? StreamOrder::eager : StreamOrder::lazy;
      EXPECT_EQ(status_with(transport, dropped, surest), Status::wrong);
      EXPECT_EQ(status_with(transport, dropped, StreamOrder::shuffled), Status::wrong);
    }
  }
}

TEST(Emulator, CatchesAMissingBarrierInEitherFluxTile) {
  const Cell size{40, 20, 3};
  std::vector<double> expected;
  for_each_in({{}, size},
              [&](Cell cell) { expected.push_back(SyntheticFluxes::outflow_of(cell)); });
  for (const device::FluxTile tile : device::flux_tiles) {
    // Launches alternate between two orders.
    for (int launch = 0; launch < 2; ++launch) {
      EXPECT_TRUE(outflows_by_tile(tile, size, true) == expected) << name_of(tile);
    }
    for (int launch = 0; launch < 2; ++launch) {
      EXPECT_FALSE(outflows_by_tile(tile, size, false) == expected) << name_of(tile);
    }
  }
}

TEST(EmulatorDeathTest, CatchesTheHostTouchingDeviceMemory) {
  const device::Stream stream;
  const device::Buffer buffer = device::upload(stream, "values", std::vector<int>(5000, 7));
  volatile int* last = buffer.data<int>() + 4999;
  EXPECT_DEATH(std::exit(*last), "the host touched device memory");
  EXPECT_DEATH(*last = 1, "the host touched device memory");
  EXPECT_EQ(device::download(stream, buffer.data<int>(), 5000).back(), 7);
}

TEST(Emulator, RunsNothingUntilTheHostWaits) {
  const device::Stream stream;
  const device::Buffer buffer = device::upload(stream, "value", std::vector{7});
  int copied = 0;
  device::copy(stream, &copied, buffer.data(), sizeof copied);
  device::Stream().synchronize();
  EXPECT_EQ(copied, 0);
  stream.synchronize();
  EXPECT_EQ(copied, 7);
}

TEST(Emulator, RefusesACopyPastTheEndOfABuffer) {
  const device::Stream stream;
  const device::Buffer buffer("values", 16);
  EXPECT_THROW(device::download(stream, buffer.data<int>() + 1, 4), std::runtime_error);
}

/// Lets no kernel run, or only those that are not launched in one pattern.
struct Censor final : device::KernelChooser {
  const void* choose(const device::KernelEntry& entry) override {
    return pattern.empty() || entry.pattern == pattern ? nullptr : entry.built_in;
  }
  [[nodiscard]] bool only_listens() const override { return true; }

  std::string pattern;
};

Point measure_censored(const std::string& chosen_case, const std::string& pattern) {
  Censor censor;
  censor.pattern = pattern;
  Catalogue catalogue = built_in_catalogue();
  for (Case& each : catalogue.cases) {
    each.create = [&, create = each.create](Domain& domain, auto precision, const auto& options) {
      domain.choose_kernels_with(&censor);
      return create(domain, precision, options);
    };
  }
  return measure_with(catalogue, chosen_case);
}

TEST(Verification, FailsEveryCaseWhenNoKernelRuns) {
  for (const Case& each : built_in_catalogue().cases) {
    const Point point = measure_censored(each.name, "");
    EXPECT_EQ(point.status, Status::wrong) << each.name;
    EXPECT_THAT(point.reason, HasSubstr("the checks visited 0 of their")) << each.name;
    EXPECT_EQ(point.checked_cells, 0) << each.name;
  }
}

TEST(Verification, FailsWhenTheFluxTilesDisagree) {
  const Point point = measure_censored("advection", "per_face_with_apron");
  EXPECT_EQ(point.status, Status::wrong);
  EXPECT_THAT(point.reason, HasSubstr("with apron"));
}

TEST(FftWorkArea, IsPlannedAsEightTimesLargerForALengthWithALargePrimeFactor) {
  const auto copies = [](Index length) {
    const device::FftBatch batch{.lengths = {4, length}, .count = 3, .value_bytes = 8};
    return batch.work_bytes() / (3 * 4 * length * 16);
  };
  EXPECT_EQ(copies(1), 1);
  EXPECT_EQ(copies(360), 1);
  EXPECT_EQ(copies(2 * 127), 1);
  EXPECT_EQ(copies(2 * 131), 8);
}

}  // namespace
}  // namespace distbench::test
