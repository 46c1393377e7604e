#include "driver/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/export/scaling_json.hpp"
#include "analysis/report/scaling_report.hpp"
#include "console/progress.hpp"
#include "console/stop_signals.hpp"
#include "console/terminal.hpp"
#include "driver/command_words.hpp"
#include "driver/launch.hpp"
#include "storage/store.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench::driver {
namespace {

class Sweep {
 public:
  Sweep(const Request& request, Plan plan, const RankParts& parts)
      : request_(request),
        plan_(std::move(plan)),
        parts_(parts),
        store_(request.output, request.checksum),
        // Standard output is then for the JSON alone.
        console_(request.prints_json ? stderr : stdout),
        inputs_{std::move(plan_.earlier)} {}

  int run() {
    const auto planned = std::ssize(plan_.launches);
    if (!results().points.empty()) {
      say(fmt::format("Resuming: {} already has {}\n", request_.output.string(),
                      counted(std::ssize(results().points), "point")));
    }
    if (planned > 0)
      say(fmt::format("Launching {} time{}, with logs in {}/\n", planned, planned == 1 ? "" : "s",
                      logs_folder(request_).string()));
    Progress progress(static_cast<int>(planned), std::nullopt,
                      request_.prints_json ? std::nullopt : terminal_width(), console_);
    bool is_saved = true;
    for (; launched_ < planned && is_saved && !is_asked_to_stop(); ++launched_) {
      const PlannedPoint& point = plan_.points[plan_.launches[launched_]];
      progress.begin_point(point.key);
      std::optional<Gathered> gathered =
          launch_once(request_, point, parts_, [&] { progress.show_stage("running"); });
      if (!gathered) break;
      is_saved = keep(std::move(*gathered));
      const Point& last = results().points.back();
      progress.end_point(last);
      if (last.status != Status::ok) {
        say(fmt::format("  {}\n  Its log is {}\n", printable(last.reason),
                        fact_of(results(), last.launch_id, log_fact)));
      }
    }
    progress.clear();
    print_verdicts();
    fold();
    if (is_saved && launched_ < planned) {
      say(fmt::format("Stopped by a signal, with {} to go. To go on, run it with --resume{}.\n",
                      counted(planned - launched_, "point"), request_.clear ? " for --clear" : ""));
      return exit_stopped;
    }
    const auto is_ok = [](const Point& point) { return point.status == Status::ok; };
    return is_saved && std::ranges::all_of(results().points, is_ok) ? exit_fine : exit_failed;
  }

 private:
  Results& results() { return inputs_.results; }
  void say(const std::string& text) const { print_now(text, console_); }

  bool keep(Gathered gathered) {
    results().launches[gathered.point.launch_id] = std::move(gathered.launch);
    results().points.push_back(std::move(gathered.point));
    const bool is_saved = save(results().points.back());
    join_failures_to_their_series();
    return is_saved;
  }

  bool save(const Point& point) {
    return save_or_rescue(store_, point, results(), "the sweep stops, because ", "the table");
  }

  /// A launch that fails cannot say which GPU it had, or that it uses distbench::timing. So it
  /// takes the key of one that did not, and is saved again under the same ID.
  void join_failures_to_their_series() {
    const auto series_of = [&](const Point& point) {
      return split(fact_of(results(), point.launch_id, planned_point_fact), '-').front();
    };
    const Point& last = results().points.back();
    if (last.stopped_by == stopped_by_abort) unjoined_.push_back(results().points.size() - 1);
    std::erase_if(unjoined_, [&](std::size_t index) {
      Point& failure = results().points[index];
      const auto model = std::ranges::find_if(results().points, [&](const Point& other) {
        return other.stopped_by != stopped_by_abort && series_of(other) == series_of(failure);
      });
      if (model == results().points.end()) return false;
      const Layout layout = failure.key;
      failure.key = model->key;
      static_cast<Layout&>(failure.key) = layout;
      Launch& launch = results().launches.at(failure.launch_id);
      launch.provenance[build_fact] = build_of(*model, results());
      launch.plan = {describe_attempt(failure.key, "")};
      save(failure);
      return true;
    });
  }

  void print_verdicts() {
    std::ranges::sort(results().points, {}, &Point::id);
    if (request_.prints_json) {
      print_now(scaling_json(inputs_, {}));
    } else if (!results().points.empty()) {
      print_now("\n" + to_plain_text(scaling_summary(inputs_, {})) + "\n");
    }
    const auto is_a_run = [](const Point& point) {
      return point.status == Status::ok && point.key.is_per_run();
    };
    if (request_.repeats == 1 && std::ranges::any_of(results().points, is_a_run)) {
      say("One launch of each gives no interval; add --repeat 3 or more.\n");
    }
  }

  void fold() const {
    std::error_code unreadable;
    if (!std::filesystem::exists(store_.parts_folder(), unreadable)) return;
    say(fold_and_describe(store_, launched_));
    say(fmt::format("For the whole report: distbench-report scaling {} -o report\n",
                    printable(quoted({request_.output}))));
  }

  const Request& request_;
  Plan plan_;
  const RankParts& parts_;
  Store store_;
  std::FILE* console_;
  Inputs inputs_;
  std::int64_t launched_ = 0;
  /// Places in the results.
  std::vector<std::size_t> unjoined_;
};

}  // namespace

int run_sweep(const Request& request, Plan plan, const RankParts& parts) {
  return Sweep(request, std::move(plan), parts).run();
}

}  // namespace distbench::driver
