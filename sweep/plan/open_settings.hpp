#pragma once

#include "cases/catalogue.hpp"
#include "sweep/plan/planned_point.hpp"

// What the user has left for --tune to choose.

namespace distbench {

/// Marks the key of a plan's first point, before the plan is multiplied out. Throws InputError.
void open_settings(PlannedPoint& point, const Catalogue& catalogue);

/// A row for each partition, with each way of sending in it. The point's own setting comes first.
using SettingGrid = std::vector<std::vector<Setting>>;

SettingGrid settings_to_try(const PlannedPoint& point);

/// It may be refused.
PlannedPoint with_setting(PlannedPoint point, const Setting& setting);

}  // namespace distbench
