#include "sweep/run/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "console/progress.hpp"
#include "console/terminal.hpp"
#include "machine/crowding.hpp"
#include "parallel/agreement.hpp"
#include "results/point_names.hpp"
#include "results/summary.hpp"
#include "storage/heartbeat.hpp"
#include "sweep/measure/point_run.hpp"
#include "sweep/measure/snapshot_stage.hpp"
#include "sweep/plan/plan.hpp"
#include "sweep/run/blank_point.hpp"
#include "sweep/run/listing.hpp"
#include "sweep/run/provenance.hpp"
#include "sweep/run/resume.hpp"
#include "sweep/run/saver.hpp"
#include "sweep/run/stop.hpp"
#include "sweep/run/tuned_choice.hpp"
#include "text/input_error.hpp"
#include "text/messages.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

constexpr const char* saving_stage = "rank 0 saved the results";
constexpr const char* awaiting_stage = "rank 0 waited for the others, so one of them may be frozen";

void mark_failed(Point& point, std::string reason) {
  point.status = Status::failed;
  point.reason = std::move(reason);
}

std::string on_rank(int rank, const std::exception& error) {
  return fmt::format("rank {}: {}", rank, error.what());
}

bool went_badly(const Point& point) {
  return point.status == Status::wrong || point.status == Status::failed ||
         has_warning(point, warning_code::snapshot_failed) || is_provisional(point);
}

void print_tables(const Results& results) {
  for (const Series& series : series_of(results)) {
    const Summary summary = summarise(series);
    print_now(fmt::format("\n{}\n{}", printable(summary.title), to_plain_text(summary.table)));
    if (!summary.kernels.rows.empty())
      print_now(fmt::format("\n{}\n", to_plain_text(summary.kernels)));
    for (const std::string& note : summary.notes) print_now(fmt::format("  {}\n", printable(note)));
  }
  print_now("\n");
}

std::string resuming_text(const Request& request, const Results& earlier, const Plan& rest) {
  const auto failed = std::ranges::count(earlier.points, Status::failed, &Point::status);
  return fmt::format(
      "Resuming: {} already has {} of {}{}\n", request.output.string(),
      std::ssize(earlier.points) - failed,
      counted(std::ssize(earlier.points) + std::ssize(rest), "point"),
      failed == 0 ? "" : fmt::format(", and {} failed twice (see --retry-failed)", failed));
}

class Runner {
 public:
  Runner(const Request& request, const Plan& plan, const Machine& machine, LaunchStartup& startup,
         Earlier earlier)
      : request_(request),
        plan_(plan),
        machine_(machine),
        startup_(startup),
        launch_id_(machine.ranks.broadcast(new_launch_id())),
        ranks_on_gpu_(machine.ranks.scatter(ranks_on_each_gpu(machine.sites))),
        stop_(machine.ranks),
        had_others_running_(earlier.has_others_running) {
    const Store store(request.output, request.checksum);
    if (machine.ranks.is_root() && !plan.empty()) {
      // Several beats to a watchdog's limit.
      heartbeat_.emplace(store.parts_folder(), launch_id_,
                         std::min(Heartbeat::usual_period_seconds,
                                  request.watchdog_seconds.value_or(INFINITY) / 8));
    }
    heartbeat_file_ = machine.ranks.broadcast(heartbeat_ ? heartbeat_->file().string() : "");
    if (!machine.ranks.is_root()) return;
    if (!earlier.results.points.empty()) print_now(resuming_text(request, earlier.results, plan));
    saver_ =
        std::make_unique<Saver>(store, launch_id_, describe_launch(request, machine.sites, plan),
                                std::move(earlier.results));
    const auto points = static_cast<int>(std::ranges::count_if(plan, &PlannedPoint::runnable));
    if (plan.empty()) return;
    // A profiler stands between us and the launcher, and hides where the output goes.
    const std::optional<int> width = attached_profiler().empty() ? terminal_width() : std::nullopt;
    progress_ = std::make_unique<Progress>(
        points, plan.front().request->sampling.time_limit_seconds(), width);
    print_now(fmt::format("{}Measuring {} with {}\n", plan_cautions(plan), counted(points, "point"),
                          device::backend_description()));
  }

  int run() {
    const Communicator& ranks = machine_.ranks;
    bool saved = true;
    watch_between_points(awaiting_stage);
    bool stopping = stop_.wait_for_all();
    std::int64_t done = 0;
    while (done < std::ssize(plan_) && saved && !stopping) {
      const PlannedPoint& planned = plan_[done];
      Point point = blank_point(planned, machine_, launch_id_, done);
      const bool finished = !planned.runnable() || measure(planned, point, done);
      if (ranks.is_root() && finished) {
        watch_between_points(saving_stage);
        saved = saver_->save(point);
        if (planned.runnable()) progress_->end_point(point);
      }
      watch_between_points(awaiting_stage);
      stopping = stop_.wait_for_all();
      over_the_root_.reset();
      done += ranks.broadcast(finished ? 1 : 0);
      saved = ranks.broadcast(saved ? 1 : 0) == 1;
    }
    watch_between_points(saving_stage);
    const int status = ranks.is_root() ? finish(saved, std::ssize(plan_) - done) : exit_fine;
    watch_between_points(awaiting_stage);
    ranks.sleeping_barrier();
    return static_cast<int>(ranks.broadcast(status));
  }

 private:
  /// The root alone keeps this watch, since an idle rank cannot tell a stall from a long point.
  void watch_between_points(const char* stage) {
    if (!machine_.ranks.is_root()) return;
    if (!between_points_) {
      between_points_.emplace(request_.watchdog_seconds, own_place(machine_.ranks),
                              stall_report_folder(request_.output, launch_id_),
                              telling_of_a_stall("between points"));
    }
    between_points_->enter(stage);
  }

  /// A process that is frozen whole cannot watch itself. In a point of one rank no other waits for
  /// it in a stage, so the first idle rank watches its heartbeat.
  void watch_over_the_root(const Point& point) {
    if (machine_.ranks.rank() != 1 || !last_beat_of(heartbeat_file_)) return;
    over_the_root_.emplace(request_.watchdog_seconds, own_place(machine_.ranks),
                           stall_report_folder(request_.output, point.id + "-idle"),
                           telling_of_a_stall("in " + describe_point(point.key)),
                           [file = heartbeat_file_] { return last_beat_of(file).value_or(0); });
    over_the_root_->enter("rank 0 measured it alone; rank 0 is frozen, or its file system is");
  }

  [[nodiscard]] Watchdog::StallHandler telling_of_a_stall(std::string when) const {
    return [this, when = std::move(when)](const std::string& /*cause*/, const std::string& stage) {
      print_error(fmt::format(
          "stalled for {:g} s {} (see --watchdog), while {}. The launch must end; --resume goes on "
          "from its finished points",
          request_.watchdog_seconds.value_or(0), when, stage));
    };
  }

  [[nodiscard]] WatchedRank own_place(const Communicator& ranks) const {
    return {ranks.rank(), ranks.size(), machine_.host};
  }

  /// Returns false if it was stopped.
  bool measure(const PlannedPoint& planned, Point& point, std::size_t index) {
    const std::optional<Communicator> ranks = machine_.ranks.first(planned.ranks());
    between_points_.reset();
    if (planned.ranks() == 1) watch_over_the_root(point);
    if (!ranks) return true;
    if (progress_) progress_->begin_point(point.key);
    if (planned.killed_twice) {
      mark_failed(point,
                  "two launches were killed in it, perhaps for memory or time; to try again, give "
                  "--retry-failed");
      return true;
    }
    has_saved_times_ = false;
    Watchdog watchdog(request_.watchdog_seconds, own_place(*ranks),
                      stall_report_folder(request_.output, point.id),
                      [this, point](const std::string& cause, const std::string& stage) {
                        // HDF5 must not be entered from two threads.
                        record_last_point(point, cause, stage != writing_stage);
                      });
    PlannedPoint chosen = planned;
    PointRun run{chosen,
                 *ranks,
                 point,
                 watchdog,
                 startup_,
                 [&](const char* stage) {
                   if (progress_) progress_->show_stage(stage);
                   stop_.check(*ranks);
                 },
                 ranks_on_gpu_};
    std::optional<Point> provisional;
    run.save_provisional = [&](const Point& so_far) {
      has_saved_times_ = true;
      if (saver_) saver_->save_provisional(provisional.emplace(so_far));
    };
    try {
      if (planned.key.flags.contains(tune_flag)) {
        chosen = with_tuned_setting(run, machine_, saver_.get());
        Tuning trials = std::move(point.tuning);
        point = blank_point(chosen, machine_, launch_id_, index);
        point.tuning = std::move(trials);
      }
      const Stopwatch stopwatch;
      measure_point(run);
      if (!point.tuning.trials.empty()) point.tuning.measuring_seconds = stopwatch.seconds();
    } catch (const Stopped&) {
      return false;
    } catch (const AgreedError& error) {
      mark_failed(point, on_rank(error.rank(), error));
    } catch (const std::exception& error) {
      mark_failed(point, on_rank(ranks->rank(), error));
      if (ranks->size() > 1) {
        // The other ranks may be inside MPI, waiting for this one, so nothing can be agreed.
        watchdog.enter(writing_stage);
        record_last_point(point, point.reason, true);
        abort_launch(exit_failed);
      }
    }
    if (point.status == Status::failed && provisional) {
      provisional->warnings.push_back({"late-failure", "it then failed on " + point.reason});
      point = std::move(*provisional);
    }
    return true;
  }

  void record_last_point(Point point, const std::string& reason, bool can_save) const {
    mark_failed(point, reason);
    point.stopped_by = stopped_by_abort;
    print_error(fmt::format(
        "{} failed: {}. The launch must end; its finished points are in {}.parts, and --resume "
        "goes on from them",
        describe_point(point.key), reason, request_.output.string()));
    try {
      // A failure would take the place of the times.
      if (can_save && !has_saved_times_) Store(request_.output).save(point, nullptr);
    } catch (const std::exception& error) {
      print_error(fmt::format("the failure cannot be recorded: {}", error.what()));
    }
  }

  /// On the root. Returns the exit status.
  int finish(bool saved, std::int64_t points_left) {
    const bool stopped = saved && points_left > 0;
    // So that --resume does not blame the point in hand.
    if (stopped) saver_->add_fact(stopped_fact, "by a signal");
    if (progress_) progress_->clear();
    print_tables(saver_->results());
    if (had_others_running_) look_again_for_leftovers(request_, plan_);
    heartbeat_.reset();
    saver_->finish();
    if (stopped) {
      print_now(
          fmt::format("Stopped by a signal, with {} to go. To go on, run it with --resume{}.\n",
                      counted(points_left, "point"), request_.clear ? " for --clear" : ""));
      return exit_stopped;
    }
    return saved && std::ranges::none_of(saver_->results().points, went_badly) ? exit_fine
                                                                               : exit_failed;
  }

  const Request& request_;
  const Plan& plan_;
  const Machine& machine_;
  LaunchStartup& startup_;
  std::string launch_id_;
  int ranks_on_gpu_;
  StopAgreement stop_;
  std::filesystem::path heartbeat_file_;
  /// Of the point in hand. Its watchdog reads this too.
  std::atomic<bool> has_saved_times_ = false;
  std::optional<Watchdog> over_the_root_;
  // On the root alone.
  bool had_others_running_;
  std::optional<Heartbeat> heartbeat_;
  std::unique_ptr<Saver> saver_;
  std::unique_ptr<Progress> progress_;
  std::optional<Watchdog> between_points_;
};

}  // namespace

int run_plan(const Request& request, Plan plan, const Machine& machine, LaunchStartup& startup,
             StartupWatch& watch) {
  complete_keys(plan, machine);
  plan = in_rounds(plan);
  Earlier earlier;
  watch.enter("reading the output");
  if (request.resume) earlier = take_out_finished(plan, request, machine);
  watch.enter("saving the launch's record");
  Runner runner(request, plan, machine, startup, std::move(earlier));
  watch.end();
  return runner.run();
}

}  // namespace distbench
