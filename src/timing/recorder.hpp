#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <exception>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "distbench/results/point.hpp"
#include "distbench/timing/annotation.hpp"

namespace distbench {

/// Marks instants on the timeline of the work, which on a GPU runs behind the host's.
class EventClock {
 public:
  virtual ~EventClock() = default;

  /// Returns the mark's number.
  virtual std::size_t mark() = 0;
  /// Waits for both marks to be reached.
  virtual double seconds_between(std::size_t from, std::size_t to) = 0;
  /// Lets the marks be used again.
  virtual void forget_marks() = 0;
};

struct Total {
  double calls = 0;
  double seconds = 0;
  Work work;
};

/// One rank's time by name.
using Totals = std::map<std::string, Total>;

/// Named regions. They always reach the profiler, and are timed only while there is a clock.
class Recorder {
 public:
  struct Region {
    /// "step/halo/pack".
    std::string path;
    /// "pack".
    std::string range_name;
  };

  /// The same path gives the same region, which lives as long as the recorder.
  const Region& region(std::string_view path);

  /// Starts timing, or stops it if `clock` is null. Call it outside any region.
  void time_with(EventClock* clock) { clock_ = clock; }

  /// The time in each region since the last call, which waits for the clock's marks.
  Totals take_totals();

  // For a watchdog, on another thread.
  [[nodiscard]] const Region* current_region() const { return current_.load(); }
  [[nodiscard]] std::uint64_t regions_entered() const { return entered_.load(); }

  /// Keeps a region open for its own lifetime.
  class Scope {
   public:
    /// A region with no work counts as a call of no length. Its two marks would time each other.
    Scope(Recorder& recorder, const Region& region, bool has_work = true)
        : recorder_(recorder), outer_(recorder.current_.load()) {
      recorder.current_.store(&region, std::memory_order_release);
      recorder.entered_.store(recorder.entered_.load() + 1, std::memory_order_relaxed);
      if (recorder.clock_ != nullptr) span_ = recorder.open(region, has_work);
      push_range(region.range_name.c_str());
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      pop_range();
      if (recorder_.clock_ != nullptr) recorder_.close(span_);
      recorder_.current_.store(outer_, std::memory_order_release);
    }

   private:
    Recorder& recorder_;
    const Region* outer_;
    std::size_t span_ = 0;
  };

 private:
  struct Span {
    const Region* region;
    std::size_t from;
    std::size_t to;
    bool has_work;
  };

  std::size_t open(const Region& region, bool has_work);
  void close(std::size_t span) noexcept;

  std::deque<Region> regions_;
  std::vector<Span> spans_;
  std::atomic<const Region*> current_ = nullptr;
  std::atomic<std::uint64_t> entered_ = 0;
  EventClock* clock_ = nullptr;
  std::exception_ptr clock_failure_;
};

}  // namespace distbench
