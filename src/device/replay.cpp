#include "device/replay.hpp"

#include "device/kernel_entry.hpp"

namespace distbench::device {
namespace {

/// Takes the place of the stream's observer for its own lifetime, and adds up the launches.
class LaunchSum final : public LaunchObserver {
 public:
  explicit LaunchSum(const Stream& stream) : stream_(stream), replaced_(stream.observer()) {
    stream.set_observer(this);
  }
  LaunchSum(const LaunchSum&) = delete;
  LaunchSum& operator=(const LaunchSum&) = delete;
  ~LaunchSum() override { stream_.set_observer(replaced_); }

  void before_launch(const Stream& /*stream*/, const LaunchWork& work) override {
    total_ = {work.label, total_.cells + work.cells, work.cost, total_.launches + work.launches,
              work.is_overhead};
  }
  void after_launch(const Stream& /*stream*/) override {}

  [[nodiscard]] const LaunchWork& total() const { return total_; }

 private:
  const Stream& stream_;
  LaunchObserver* replaced_;
  LaunchWork total_{.launches = 0};
};

}  // namespace

void Replay::run(const Stream& stream, const Launches& launch) {
  if (stream.chooser() != nullptr && stream.chooser()->only_listens()) return launch();
  // The first run finds out what the work is, so no observer can be told of it beforehand.
  LaunchObserver* observer = work_ && work_->launches > 0 ? stream.observer() : nullptr;
  if (observer != nullptr) observer->before_launch(stream, *work_);
  {
    const LaunchSum sum(stream);
    queue(stream, launch);
    if (!work_) work_ = sum.total();
  }
  if (observer != nullptr) observer->after_launch(stream);
}

}  // namespace distbench::device
