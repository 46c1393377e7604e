#include "decomposition/overlap.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "timing/recorder.hpp"

namespace distbench {

Box early_part(Box interior, const Box& whole, double split_share) {
  if (interior.empty() || interior.extent(0) == whole.extent(0)) return interior;
  // A shell one cell thick in x would load whole cache lines anyway, and leave vector lanes idle.
  constexpr Index line_cells = 16;
  if (whole.extent(0) >= 8 * line_cells) {
    interior.begin.x = (interior.begin.x + line_cells - 1) / line_cells * line_cells;
    if (interior.end.x < whole.end.x) interior.end.x -= interior.end.x % line_cells;
  }
  const int axis = whole.extent(2) == 1 ? 1 : 2;
  const double layers = std::ceil(split_share * static_cast<double>(interior.extent(axis)));
  interior.end[axis] = interior.begin[axis] + std::max<Index>(1, static_cast<Index>(layers));
  return interior;
}

double split_share_for(const Box& interior, const Box& whole, double message_seconds,
                       double compute_seconds) {
  // Messages that are only polled take a little longer than those that are waited for.
  constexpr double margin = 1.2;
  const double early_seconds = compute_seconds *
                               static_cast<double>(early_part(interior, whole, 1).cells()) /
                               static_cast<double>(whole.cells());
  return margin * message_seconds < early_seconds ? margin * message_seconds / early_seconds : 1;
}

std::vector<Box> shell_around(const Box& interior, const Box& whole) {
  if (interior.empty()) return {whole};
  std::vector<Box> shell;
  Box rest = whole;
  // From z to x, so that as many cells as possible lie in whole rows.
  for (int axis = 2; axis >= 0; --axis) {
    Box below = rest;
    Box above = rest;
    below.end[axis] = rest.begin[axis] = interior.begin[axis];
    above.begin[axis] = rest.end[axis] = interior.end[axis];
    if (!below.empty()) shell.push_back(below);
    if (!above.empty()) shell.push_back(above);
  }
  return shell;
}

void ChannelPoller::poll() noexcept {
  bool goes_on = false;
  try {
    recorder_.defer_time_of([&] { goes_on = channel_.progress(); });
  } catch (...) {
    failure_ = std::current_exception();
  }
  if (!goes_on) stream_.set_poller(nullptr);
}

void ChannelPoller::finish() {
  if (stream_.poller() == this) stream_.set_poller(nullptr);
  recorder_.count_deferred();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace distbench
