#pragma once

#include "analysis/history/run.hpp"

// A history stores a point's key as three texts: a name, hardware, and a list of settings. A
// series' id is a hash of the first two, so they never change. Nothing but this module reads them
// back.

namespace distbench {

/// A suite's keys for the point, and its back end, in their stored order.
std::vector<std::pair<std::string, std::string>> suite_settings(const PointKey& key);

Metric metric_of(const PointKey& key);

/// From describe_attempt(), which is all that a launch stores of a point that it never reached.
Metric metric_of_planned(const std::string& attempt);

/// Nothing for a metric from another tool, or of a point that was never reached.
std::optional<PointKey> key_of(const Metric& metric);

}  // namespace distbench
