#include "sweep/plan/open_settings.hpp"

#include <algorithm>

#include "sweep/plan/plan_shapes.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {

void open_settings(PlannedPoint& point, const Catalogue& catalogue) {
  const Request& request = *point.request;
  if (!request.tunes) return;
  if (request.profile || request.startup != CacheState::as_found) {
    throw FlagError("--tune",
                    "the trials of --tune would spoil what --profile and --startup measure; tune "
                    "first, and then give the settings that won");
  }
  const Matrix& matrix = request.matrix;
  std::vector<std::string> open;
  if (matrix.partitions.empty() && !matrix.every_partition) open.emplace_back("partition");
  if (matrix.transports.empty()) open.emplace_back("transport");
  if (matrix.overlaps.empty()) open.emplace_back("overlap");
  if (open.empty()) return;
  point.key.flags[tune_flag] = join(open, "+");
  if (!matrix.transports.empty()) return;
  for (const TransportKind& kind : catalogue.transports) {
    if (&kind != &automatic_transport(catalogue.transports) && kind.refusal.empty() &&
        kind.hazard.empty()) {
      point.other_transports.push_back(&kind);
    }
  }
}

SettingGrid settings_to_try(const PlannedPoint& point) {
  const Setting own = setting_of(point.key);
  // A rank alone sends nothing.
  if (point.ranks() == 1 && !point.self_messages) return {{own}};
  std::vector<Setting> ways{own};
  for (const TransportKind* other : point.other_transports)
    ways.push_back({own.partition, other->name, own.overlap});
  if (is_tuned(point.key, "overlap")) {
    for (const Setting& way : std::vector(ways))
      ways.push_back({way.partition, way.transport, !way.overlap});
  }
  SettingGrid grid;
  for (const Triple& shape :
       is_tuned(point.key, "partition") ? every_shape(point) : std::vector{own.partition}) {
    for (Setting& way : grid.emplace_back(ways)) way.partition = shape;
  }
  return grid;
}

PlannedPoint with_setting(PlannedPoint point, const Setting& setting) {
  const auto other = std::ranges::find(point.other_transports, setting.transport,
                                       [](const TransportKind* kind) { return kind->name; });
  if (other != point.other_transports.end()) {
    std::swap(point.transport, *other);
    point.why_this_transport.clear();
  }
  point.key.transport = point.transport->name;
  point.key.overlap = setting.overlap;
  apply_shape(point, setting.partition);
  return point;
}

}  // namespace distbench
