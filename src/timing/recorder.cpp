#include "distbench/timing/recorder.hpp"

#include <algorithm>
#include <utility>

namespace distbench {

const Recorder::Region& Recorder::region(std::string_view path) {
  const auto found = std::ranges::find(regions_, path, &Region::path);
  if (found != regions_.end()) return *found;
  return regions_.emplace_back(
      Region{std::string(path), std::string(path.substr(path.rfind('/') + 1))});
}

std::size_t Recorder::open(const Region& region, bool has_work) {
  const std::size_t mark = has_work ? clock_->mark() : 0;
  spans_.push_back({&region, mark, mark, has_work});
  return spans_.size() - 1;
}

void Recorder::close(std::size_t span) noexcept {
  try {
    if (spans_[span].has_work) spans_[span].to = clock_->mark();
  } catch (...) {
    // A destructor called us, so take_totals() throws it.
    clock_failure_ = std::current_exception();
  }
}

Totals Recorder::take_totals() {
  if (clock_failure_) std::rethrow_exception(std::exchange(clock_failure_, nullptr));
  Totals totals;
  if (clock_ == nullptr) return totals;
  for (const Span& span : spans_) {
    Total& total = totals[span.region->path];
    total.calls += 1;
    if (span.has_work) total.seconds += clock_->seconds_between(span.from, span.to);
  }
  spans_.clear();
  clock_->forget_marks();
  return totals;
}

}  // namespace distbench
