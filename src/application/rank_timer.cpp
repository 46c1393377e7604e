#include "application/rank_timer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace distbench::application {

void RankTimer::begin(std::string_view name) {
  name = name.substr(0, max_name_bytes);
  RegionNode* region = &recorder_.regions().step();
  if (name == region->name) {
    end_forgotten(std::ranges::find(open_, region) - open_.begin(), "the next step began");
    before_step();
  } else {
    region =
        recorder_.regions().inside(open_.empty() ? recorder_.regions().run() : *open_.back(), name);
  }
  if (region == nullptr || is_too_deep_for(*region)) {
    overflowed_ = true;
    warn("too-many-regions", [&] {
      return fmt::format(
          "the region {} is not timed, since there may be only {}, nested {} deep; end each one, "
          "and keep numbers out of their names",
          name, RegionTree::max_regions, max_depth);
    });
    return;
  }
  open_.push_back(region);
  recorder_.begin(*region);
}

void RankTimer::before_step() {
  // By its own count, since the recorder learns of a GPU's steps much later.
  const std::int64_t timed_steps = begun_steps_++ - recorder_.warm_up_steps();
  if (timed_steps == 0) watch_.start();
  if (timed_steps > 0) watch_.poll();
}

bool RankTimer::is_too_deep_for(const RegionNode& region) {
  if (open_.size() < max_depth || &region == &recorder_.regions().step()) return false;
  const auto step = std::ranges::find(open_, &recorder_.regions().step());
  return step == open_.end() || std::cmp_greater_equal(open_.end() - step, max_depth);
}

void RankTimer::end(std::string_view name) {
  name = name.substr(0, max_name_bytes);
  std::size_t depth = open_.size();
  while (depth > 0 && open_[depth - 1]->name != name) --depth;
  if (depth == 0) {
    if (overflowed_) return;
    warn("unbalanced", [&] {
      return fmt::format("the region {} ended, but was not open; give each end a begin", name);
    });
    return;
  }
  end_forgotten(depth, "one outside it ended");
  end_innermost();
}

void RankTimer::end_innermost() {
  recorder_.end(*open_.back());
  open_.pop_back();
}

void RankTimer::end_forgotten(std::size_t depth, std::string_view cause) {
  while (open_.size() > depth) {
    warn("unbalanced", [&] {
      return fmt::format(
          "the region {} was still open when {}, so its time runs until then; give each begin an "
          "end",
          open_.back()->name, cause);
    });
    end_innermost();
  }
}

void RankTimer::use_stream(void* stream) {
  if (!stream_ && recorder_.failure().empty() && recorder_.timeline().steps() > 0) {
    warn("late-stream", [] {
      return "the steps before distbench_set_stream are left out, since the host's clock timed "
             "only their queueing; call it before the first";
    });
    recorder_.restart(1);
  }
  recorder_.time_with(nullptr);
  try {
    gpu_ = stream_.emplace(stream).gpu();
    watch_.watch_gpu(gpu_.uuid);
    // More than a GPU's own queue of launches holds, so that reading a mark seldom waits.
    constexpr std::size_t max_unread_marks = 2048;
    recorder_.time_with(&*stream_, max_unread_marks);
  } catch (const std::runtime_error& error) {
    recorder_.fail(error);
  }
}

void RankTimer::finish() {
  end_forgotten(0, "timing finished");
  recorder_.time_with(nullptr);
  const RegionNode& step = recorder_.regions().step();
  disturbance_ = watch_.result(step.seconds);
  if (!stream_ && step.calls > 0) {
    const auto [working, communicating] = recorder_.delays();
    disturbance_.delays = {working / step.calls, communicating / step.calls};
  }
  stream_.reset();
  if (const RegionNode* region = recorder_.first_captured()) {
    warnings_.push_back({"captured", fmt::format("the region {} was captured in a graph, and is "
                                                 "not timed there; mark the graph's launch",
                                                 region->name)});
  }
}

std::string RankTimer::failure() const {
  // The host's clock would time only the queueing of the work.
  return recorder_.failure().empty() ? "" : "its stream cannot be timed: " + recorder_.failure();
}

void RankTimer::warn(const char* code, const std::function<std::string()>& message) {
  if (std::ranges::count(warnings_, code, &Warning::code) > 0) return;
  warnings_.push_back({code, message()});
}

}  // namespace distbench::application
