#include "device/emulated/thread_block.hpp"

#include <boost/context/fiber.hpp>

#include <array>
#include <chrono>
#include <utility>
#include <vector>

#include "device/denormals.hpp"

namespace distbench::device::emulated {
namespace {

using Fibre = boost::context::fiber;

constexpr unsigned warp_lanes = 32;
constexpr unsigned max_block_threads = 1024;

dim3 place_in(const dim3& size, std::uint64_t number) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

/// A fibre runs thread after thread until one of them has to wait, and then stays with that one. So
/// a kernel with no barrier is a plain loop.
class BlockRunner {
 public:
  void begin_launch(const std::function<void()>& thread) {
    body_ = &thread;
    threads_ = blockDim.x * blockDim.y * blockDim.z;
    for (unsigned number = 0; number < threads_; ++number) {
      places_[number] = place_in(blockDim, number);
    }
  }

  void run_block(bool reversed) {
    reversed_ = reversed;
    for (started_ = 0; started_ < threads_;) {
      resume(take_idle_fibre());
      if (started_ == threads_ || !is_in_this_warp(next_to_start())) finish_shuffles();
    }
    while (!at_barrier_.empty()) {
      std::vector<Parked> released = std::exchange(at_barrier_, {});
      for (std::size_t place = 0; place < released.size(); ++place) {
        resume_thread(released[place]);
        const bool is_last = place + 1 == released.size();
        if (is_last || !is_in_this_warp(released[place + 1].thread)) finish_shuffles();
      }
    }
  }

  void wait_at_barrier() { park_in(at_barrier_); }

  std::uint64_t shuffle_down(std::uint64_t bits, unsigned lanes) {
    offered_[current_] = bits;
    park_in(at_shuffle_);
    const bool has_source = current_ % warp_lanes + lanes < warp_lanes;
    return has_source ? shuffled_[current_ + lanes] : bits;
  }

 private:
  struct Parked {
    Fibre fibre;
    unsigned thread;
  };

  [[nodiscard]] unsigned next_to_start() const {
    return reversed_ ? threads_ - 1 - started_ : started_;
  }
  [[nodiscard]] bool is_in_this_warp(unsigned thread) const {
    return thread / warp_lanes == current_ / warp_lanes;
  }

  void become(unsigned thread) {
    current_ = thread;
    threadIdx = places_[thread];
  }

  Fibre take_idle_fibre() {
    if (!idle_.empty()) {
      Fibre fibre = std::move(idle_.back().fibre);
      idle_.pop_back();
      return fibre;
    }
    return {[this](Fibre&& scheduler) -> Fibre {
      scheduler_ = std::move(scheduler);
      while (true) {
        while (started_ < threads_) {
          become(next_to_start());
          ++started_;
          (*body_)();
          // Lanes that wait at a shuffle go on before the next warp starts.
          if (!at_shuffle_.empty()) break;
        }
        park_in(idle_);
      }
    }};
  }

  /// On a fibre.
  void park_in(std::vector<Parked>& list) {
    destination_ = &list;
    scheduler_ = std::move(scheduler_).resume();
  }

  void resume(Fibre fibre) {
    Fibre parked = std::move(fibre).resume();
    destination_->push_back({std::move(parked), current_});
  }

  void resume_thread(Parked& parked) {
    become(parked.thread);
    resume(std::move(parked.fibre));
  }

  void finish_shuffles() {
    while (!at_shuffle_.empty()) {
      std::vector<Parked> lanes = std::exchange(at_shuffle_, {});
      for (const Parked& lane : lanes) shuffled_[lane.thread] = offered_[lane.thread];
      for (Parked& lane : lanes) resume_thread(lane);
    }
  }

  const std::function<void()>* body_ = nullptr;
  unsigned threads_ = 0;
  unsigned started_ = 0;
  unsigned current_ = 0;
  bool reversed_ = false;
  std::array<dim3, max_block_threads> places_;
  std::array<std::uint64_t, max_block_threads> offered_{};
  std::array<std::uint64_t, max_block_threads> shuffled_{};
  Fibre scheduler_;
  std::vector<Parked>* destination_ = nullptr;
  std::vector<Parked> idle_;
  std::vector<Parked> at_barrier_;
  std::vector<Parked> at_shuffle_;
};

BlockRunner& block_runner() {
  static BlockRunner runner;
  return runner;
}

}  // namespace

void run_grid(dim3 grid, dim3 block, const std::function<void()>& thread) {
  // As on a CPU, so that the checksums are the same.
  const FlushDenormals flush;
  static bool reversed = true;
  reversed = !reversed;
  blockDim = block;
  block_runner().begin_launch(thread);
  const std::uint64_t blocks = std::uint64_t{grid.x} * grid.y * grid.z;
  for (std::uint64_t done = 0; done < blocks; ++done) {
    blockIdx = place_in(grid, reversed ? blocks - 1 - done : done);
    block_runner().run_block(reversed != (done % 2 == 1));
  }
}

std::uint64_t shuffle_down(std::uint64_t bits, unsigned lanes) {
  return block_runner().shuffle_down(bits, lanes);
}

}  // namespace distbench::device::emulated

// NOLINTNEXTLINE(readability-identifier-naming): the name is CUDA's.
void __syncthreads() { distbench::device::emulated::block_runner().wait_at_barrier(); }

long long clock64() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
}
