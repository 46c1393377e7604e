#include "timing/rank_timings.hpp"

#include <algorithm>
#include <set>

#include "text/names.hpp"

namespace distbench {

std::vector<std::string> names_on_any_rank(const Communicator& ranks, const Totals& totals) {
  std::vector<std::string> own;
  for (const auto& [name, total] : totals) own.push_back(name);
  std::set<std::string> all;
  for (const std::string& list : ranks.gather(join(own, "\n"))) {
    for (const std::string& name : split(list, '\n')) all.insert(name);
  }
  auto names = split(ranks.broadcast(join({all.begin(), all.end()}, "\n")), '\n');
  std::erase(names, "");
  return names;
}

std::vector<Timing> gather_timings(const Communicator& ranks, const Totals& totals) {
  std::vector<Timing> timings;
  for (const std::string& name : names_on_any_rank(ranks, totals)) {
    const auto found = totals.find(name);
    Timing timing{.name = name};
    for (const Total& total : ranks.gather(found == totals.end() ? Total{} : found->second)) {
      timing.calls = std::max(timing.calls, total.calls);
      timing.rank_seconds.push_back(total.seconds);
      timing.work += total.work;
    }
    if (ranks.is_root()) timings.push_back(std::move(timing));
  }
  return timings;
}

}  // namespace distbench
