#include "analysis/causes/culprit_regions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "results/statistics.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

std::string ordinal(std::int64_t number) {
  constexpr std::array endings{"th", "st", "nd", "rd"};
  const bool is_plain = number % 10 > 3 || number % 100 / 10 == 1;
  return format_count(number) + endings.at(is_plain ? 0 : number % 10);
}

}  // namespace

RegionSeconds region_seconds(const Point& point, const StepSplit& step) {
  RegionSeconds seconds;
  for (const Timing& region : point.regions) {
    if (region.name.starts_with("step/"))
      seconds[region.name] = step.scale * stepping_mean(point, region.rank_seconds);
  }
  return seconds;
}

RegionSeconds kernel_seconds(const Point& point, const StepSplit& step) {
  RegionSeconds seconds;
  for (const Timing& kernel : point.kernels) {
    // These two kinds run outside step/compute.
    if (kernel.name.starts_with("halo_") || kernel.name.starts_with("transpose_")) continue;
    seconds[kernel.name] = step.scale * mean(kernel.rank_seconds);
  }
  return seconds;
}

double seconds_in(const RegionSeconds& regions, const std::string& name) {
  const auto found = regions.find(name);
  return found != regions.end() ? found->second : 0;
}

RegionSeconds excess_over(RegionSeconds here, const RegionSeconds& baseline, double ideal_share) {
  for (const auto& [name, seconds] : baseline) here[name] -= ideal_share * seconds;
  return here;
}

RegionSeconds region_losses(const LossAtScale& at) {
  return excess_over(region_seconds(at.stored, at.step),
                     region_seconds(at.stored_baseline, at.baseline_step), at.ideal_share);
}

RegionSeconds own_seconds(const RegionSeconds& regions) {
  RegionSeconds own = regions;
  for (const auto& [name, seconds] : regions) {
    const auto outer = own.find(name.substr(0, name.rfind('/')));
    if (outer != own.end() && outer->first != name) outer->second -= seconds;
  }
  return own;
}

std::string single_out(const RegionSeconds& regions, std::initializer_list<RegionKind> kinds,
                       double total) {
  std::string culprit;
  std::pair<std::ptrdiff_t, double> best{0, 0};
  for (const auto& [name, seconds] : regions) {
    if (total <= 0 || seconds < culprit_share * total) continue;
    const std::pair depth_and_seconds(std::ranges::count(name, '/'), seconds);
    if (std::ranges::count(kinds, kind_of(name)) == 0 || depth_and_seconds < best) continue;
    best = depth_and_seconds;
    culprit = name;
  }
  return culprit;
}

std::string short_name(const std::string& region) {
  const std::string inside = std::string(region_name::compute) + "/";
  if (region == path_of(RegionKind::other)) return "unmarked time";
  return region.substr(region.starts_with(inside) ? inside.size() : region.find('/') + 1);
}

void add_period(Diagnosis& diagnosis, const LossAtScale& at) {
  if (diagnosis.region.empty() || !at.stored.evidence.periods) return;
  const Periods& periods = *at.stored.evidence.periods;
  const RegionSeconds all = region_seconds(at.stored, at.step);
  const RegionSeconds own = own_seconds(all);
  std::map<std::int64_t, double> by_period;
  for (std::size_t row = 0; row < periods.regions.size(); ++row) {
    if (!(periods.regions[row] + "/").starts_with(diagnosis.region + "/")) continue;
    by_period[periods.steps[row]] += seconds_in(own, periods.regions[row]);
  }
  for (const auto& [period, seconds] : by_period) {
    if (diagnosis.period || seconds <= seconds_in(all, diagnosis.region) / 2) continue;
    diagnosis.period = period;
    diagnosis.sentences.push_back(
        fmt::format("That work comes every {} step, and these times are averages over all steps.",
                    ordinal(period)));
  }
}

}  // namespace distbench
