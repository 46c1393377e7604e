#pragma once

#include <atomic>
#include <cmath>
#include <deque>
#include <limits>
#include <optional>
#include <utility>

#include "timing/annotation.hpp"
#include "timing/delay_meter.hpp"
#include "timing/rounds.hpp"
#include "timing/tick_clock.hpp"

namespace distbench {

/// The clock of work that runs behind the host, as a GPU's does.
class EventClock {
 public:
  virtual ~EventClock() = default;
  /// Marks the end of the work so far. Returns false if that has no time, as while a graph is being
  /// captured.
  virtual bool mark() = 0;
  /// Waits for the oldest mark that is unread, and returns the seconds since the one before it.
  virtual double read() = 0;
};

/// Takes the begins and ends of one rank's regions, for cases and other programs alike. They always
/// reach the profiler, and are timed only while there is a clock.
class Recorder {
 public:
  [[nodiscard]] RegionTree& regions() { return regions_; }
  [[nodiscard]] const RegionTree& regions() const { return regions_; }
  RegionNode& region(std::string_view path) { return regions_.at(path); }
  [[nodiscard]] const StepRecord& steps() const { return steps_; }
  [[nodiscard]] const StepTimeline& timeline() const { return steps_.timeline; }
  [[nodiscard]] const StepTrace& trace() const { return steps_.trace; }
  /// Where the one step is a whole run: ways to cut it, the finest first. Their owner cuts them.
  [[nodiscard]] std::vector<Rounds>& rounds() { return rounds_; }
  [[nodiscard]] const std::vector<Rounds>& rounds() const { return rounds_; }
  /// Over the timed steps, while the host's clock timed them.
  [[nodiscard]] Delays delays() const { return delay_meter_ ? delay_meter_->totals() : Delays{}; }

  /// From now on, whenever there is no other clock.
  void time_on_host();
  /// `read` gives the calling thread's total time on a run queue.
  void measure_delays(std::function<double()> read) { delay_meter_.emplace(std::move(read)); }
  /// Catches up with the last clock, and goes on with this one, which may be null. It waits for the
  /// clock only when over `max_unread` marks are unread.
  void time_with(EventClock* clock,
                 std::size_t max_unread = std::numeric_limits<std::size_t>::max());
  /// Drops unread marks, and so never waits.
  void stop_timing();
  /// Waits for every mark.
  void catch_up() { post_all_but(0); }

  void begin(RegionNode& region) {
    push_range(region.name.c_str());
    mark(region, true);
  }
  void end(RegionNode& region) {
    mark(region, false);
    pop_range();
  }

  /// Calls work(), whose time on the host's clock counts not in the regions that are open, but in
  /// those that are open at the next count_deferred(). Unlike a region, it leaves the step's
  /// sequence of regions as it is, which must be the same on every rank.
  template <class Work>
  void defer_time_of(Work work) {
    if (!host_clock_) return work();
    const double began = host_clock_->seconds();
    work();
    deferred_seconds_ += host_clock_->seconds() - began;
  }
  [[nodiscard]] double deferred_seconds() const { return deferred_seconds_; }
  void count_deferred() { deferred_seconds_ = 0; }

  /// A begin or an end whose time is known. If that is NaN, the call does not count.
  void post(RegionNode& region, bool begins, double time) {
    end_segment(time);
    if (begins) return enter(region, time);
    row_ = region.outer_row;
    const double seconds = time - region.began;
    if (std::isnan(seconds)) return;
    region.seconds += seconds;
    region.calls += 1;
    if (&region == &regions_.step()) end_step(seconds, time);
  }

  /// Brings the innermost region up to that time.
  void pass_time(double time) { end_segment(time); }
  /// The same as posting a begin and an end, for a region that is not the step, once time has been
  /// passed up to its begin.
  void post_until(RegionNode& region, double time) {
    if (!region.row) region.row = steps_.timeline.row_for(regions_.stored_name(region));
    const int outer_row = std::exchange(row_, *region.row);
    if (row_ != StepTimeline::outside_steps) steps_.timeline.enter(row_);
    region.seconds += time - last_mark_;
    region.calls += 1;
    end_segment(time);
    row_ = outer_row;
  }

  /// Throws InputError if steps have passed that it would have treated otherwise.
  void set_warm_up(std::int64_t steps);
  /// Forgets the steps so far, and the next `warm_up_steps` too.
  void restart(std::int64_t warm_up_steps);
  /// How many steps are left out, from the very first.
  [[nodiscard]] std::int64_t warm_up_steps() const { return warm_up_steps_; }
  /// Per timed step.
  [[nodiscard]] double seconds_between_steps() const;

  /// Gives the clock up. Destructors end regions, so a clock's error is kept, and never thrown.
  void fail(const std::exception& error);
  [[nodiscard]] const std::string& failure() const { return failure_; }
  /// The first region whose mark had no time, or null.
  [[nodiscard]] const RegionNode* first_captured() const { return first_captured_; }

  // What scopes have done, which a watchdog may ask from another thread.
  [[nodiscard]] RegionNode* current_region() const { return current_.load(); }
  [[nodiscard]] std::uint64_t regions_entered() const { return entered_.load(); }

  /// Keeps a region open for its own lifetime.
  class Scope {
   public:
    /// A region with no work counts as a call of no length, since its two marks would time each
    /// other. So does one that is open already. One that opens inside a stranger, as an exchange
    /// may inside compute, is timed as that one's child, so that no time counts twice.
    Scope(Recorder& recorder, RegionNode& region, bool has_work = true)
        : recorder_(recorder), outer_(recorder.current_.load()) {
      const bool is_in_place = outer_ == nullptr || outer_ == region.outer;
      RegionNode& placed = is_in_place ? region : recorder.place_in(*outer_, region);
      const bool is_open = &placed == outer_;
      recorder.current_.store(&placed, std::memory_order_release);
      recorder.entered_.store(recorder.entered_.load() + 1, std::memory_order_relaxed);
      push_range(region.name.c_str());
      if (recorder.is_timing_)
        timed_ = recorder.open(is_open ? region : placed, has_work && !is_open);
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      if (timed_ != nullptr) recorder_.mark(*timed_, false);
      pop_range();
      recorder_.current_.store(outer_, std::memory_order_release);
    }

   private:
    Recorder& recorder_;
    RegionNode* outer_;
    RegionNode* timed_ = nullptr;
  };

 private:
  struct Mark {
    RegionNode* region;
    bool begins;
    bool has_time;
  };

  /// What stands for `region` while `current` is the innermost that is open: perhaps `current`.
  RegionNode& place_in(RegionNode& current, RegionNode& region);
  /// Returns the region, if it has been marked.
  RegionNode* open(RegionNode& region, bool has_work);
  void mark(RegionNode& region, bool begins) {
    if (clock_ != nullptr) return queue(region, begins);
    if (host_clock_) post(region, begins, host_clock_->seconds() - deferred_seconds_);
  }
  void queue(RegionNode& region, bool begins);
  void post_all_but(std::size_t newest);

  /// Gives the time since the last mark to the innermost region.
  void end_segment(double time) {
    const double seconds = time - std::exchange(last_mark_, time);
    if (row_ != StepTimeline::outside_steps && seconds >= 0) {
      steps_.add(row_, seconds);
      for (Rounds& cut : rounds_) cut.trace.add(row_, seconds);
    }
    if (time >= next_look_) look_at_delay(time, seconds);
  }
  void enter(RegionNode& region, double time) {
    region.began = time;
    if (!region.row) region.row = steps_.timeline.row_for(regions_.stored_name(region));
    region.outer_row = std::exchange(row_, *region.row);
    if (row_ != StepTimeline::outside_steps) steps_.timeline.enter(row_);
    if (&region == &regions_.step()) begin_step(time);
  }
  void look_at_delay(double time, double segment_seconds);
  void begin_step(double time);
  void end_step(double seconds, double time);
  void forget_steps();

  RegionTree regions_;
  StepRecord steps_;
  std::vector<Rounds> rounds_;
  int row_ = StepTimeline::outside_steps;
  double last_mark_ = 0;
  std::optional<DelayMeter> delay_meter_;
  double next_look_ = std::numeric_limits<double>::infinity();
  std::int64_t warm_up_steps_ = 1;
  std::int64_t ended_steps_ = 0;
  double first_step_began_ = 0;
  double last_step_ended_ = 0;

  bool is_timing_ = false;
  std::optional<TickClock> host_clock_;
  /// How far the regions' time is behind that clock.
  double deferred_seconds_ = 0;
  EventClock* clock_ = nullptr;
  std::deque<Mark> unread_;
  std::size_t max_unread_ = 0;
  double last_read_time_ = 0;
  const RegionNode* first_captured_ = nullptr;
  std::string failure_;

  std::atomic<RegionNode*> current_ = nullptr;
  std::atomic<std::uint64_t> entered_ = 0;
};

}  // namespace distbench
