#pragma once

#include <array>
#include <chrono>
#include <memory>

#include "device/portable.hpp"

namespace distbench::device {

class KernelChooser;
class Stream;

/// An instant in a stream's work.
class Event {
 public:
  /// Events that only order streams are cheaper.
  enum class Use { ordering, timing };

  explicit Event(Use use);

  void record(const Stream& stream);
  /// Waits for both events.
  [[nodiscard]] double seconds_since(const Event& earlier) const;

 private:
  friend class Stream;

  std::shared_ptr<void> native_;
  double host_seconds_ = 0;
};

/// One launch, or several of one kernel that are queued as one.
struct LaunchWork {
  const char* label = nullptr;
  Index cells = 0;
  CellCost cost;
  int launches = 1;
  bool is_overhead = false;
};

/// Is told of each launch on a stream.
class LaunchObserver {
 public:
  virtual ~LaunchObserver() = default;

  virtual void before_launch(const Stream& stream, const LaunchWork& work) = 0;
  virtual void after_launch(const Stream& stream) = 0;
};

/// Is called between the tiles of a CPU's launches, on the thread that made them.
class Poller {
 public:
  /// From a tenth to half a millisecond of work.
  static constexpr Index cells_between_polls = 65536;

  virtual ~Poller() = default;

  void after_cells(Index cells) {
    cells_ += cells;
    if (cells_ < cells_between_polls) return;
    cells_ = 0;
    poll();
  }

 private:
  /// It may be inside a parallel region.
  virtual void poll() noexcept = 0;

  Index cells_ = 0;
};

/// The shapes of a GPU's flux_divergence(), in gpu_flux_tile.hpp and gpu_apron_tile.hpp. They give
/// the same bits.
enum class FluxTile { edges, apron };
inline constexpr std::array flux_tiles{FluxTile::edges, FluxTile::apron};

/// What a stream's launches have done so far.
struct LaunchCounts {
  /// Those that the choice of FluxTile affects.
  Index flux_tile_launches = 0;
  /// The cells that reduce_cells() was given, and those that its kernels say that they visited.
  Index cells_to_reduce = 0;
  Index cells_reduced = 0;
};

/// A queue of work. On a CPU, the work is done by the time the call that queues it returns.
class Stream {
 public:
  enum class Priority { normal, high };

  explicit Stream(Priority priority = Priority::normal);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() = default;

  void synchronize() const;
  /// Later work on this stream waits for the event. The host does not.
  void wait_for(const Event& event) const;
  /// The same, for the work that `leader` has so far.
  void follow(const Stream& leader, Event& handover) const {
    if (this == &leader) return;
    handover.record(leader);
    wait_for(handover);
  }

  /// The vendor's stream, or null on a CPU.
  [[nodiscard]] void* native() const { return native_.get(); }
  /// Kokkos's execution space for this stream, or null on another back end.
  [[nodiscard]] void* execution_space() const { return execution_space_.get(); }

  [[nodiscard]] LaunchObserver* observer() const { return observer_; }
  void set_observer(LaunchObserver* observer) const { observer_ = observer; }
  [[nodiscard]] Poller* poller() const { return poller_; }
  void set_poller(Poller* poller) const { poller_ = poller; }
  [[nodiscard]] KernelChooser* chooser() const { return chooser_; }
  void set_chooser(KernelChooser* chooser) { chooser_ = chooser; }
  [[nodiscard]] FluxTile flux_tile() const { return flux_tile_; }
  void set_flux_tile(FluxTile tile) { flux_tile_ = tile; }
  [[nodiscard]] LaunchCounts& counts() const { return counts_; }

 private:
  static std::shared_ptr<void> make_execution_space(void* native);

  std::shared_ptr<void> native_;
  std::shared_ptr<void> execution_space_;
  KernelChooser* chooser_ = nullptr;
  FluxTile flux_tile_ = FluxTile::edges;
  // A launch changes these, as it does the queue.
  mutable LaunchObserver* observer_ = nullptr;
  mutable Poller* poller_ = nullptr;
  mutable LaunchCounts counts_;
};

/// Keeps the stream busy for that long, as a slow kernel would.
void occupy(const Stream& stream, double seconds);

}  // namespace distbench::device
