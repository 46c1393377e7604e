#pragma once

#include "analysis/document/document.hpp"
#include "analysis/scaling/cost.hpp"

// A series' tables. One that would say nothing has no rows.

namespace distbench {

/// Every point, with those that are not ok.
TableBlock points_table(const Series& series);

TableBlock loss_table(const Series& series);
/// The mean over the ranks. The series must be of stored points.
TableBlock regions_table(const Series& series);
TableBlock pop_table(const Series& series);
TableBlock cost_table(const Series& series, const Costs& costs);

}  // namespace distbench
