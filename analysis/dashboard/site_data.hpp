#pragma once

#include <functional>

#include "analysis/document/json.hpp"
#include "analysis/gate/check.hpp"

// What the dashboard shows, verdicts and all. assets/types.d.ts gives each file's shape.

namespace distbench {

/// A page refuses fetched data of another format. Adding a key does not change it.
inline constexpr int dashboard_format = 1;

inline constexpr std::size_t board_rows = 50;

using DataWriter = std::function<void(const std::string& name, Json data)>;

/// Writes "commits", "charts" and each "chart-ID". `main` is nothing if main has no run.
void write_trend_data(const History& history, const std::optional<GateCheck>& main,
                      const DataWriter& write);

/// Writes "curves" and each "curve-ID".
void write_scaling_data(const History& history, const DataWriter& write);

/// Writes each "pr-N", and a file for each earlier push on the board. Returns the summary's lists
/// of them.
Json write_pull_request_data(const History& history, const DataWriter& write);

Json check_data(const History& history, const GateCheck& check);
Json board_data(const History& history);

Json commit_data(const Revision& revision);
Json judgement_data(const Judgement& judgement);

/// As a percentage and as a factor, between which the page chooses.
Json change_data(const Metric& metric, double percent);

/// By their last runs, and without those that were only profiled.
std::vector<const Revision*> latest_first(const History& history);

/// Series that differ only by machine and back end share a chart.
std::string chart_title(const HistorySeries& series);
std::string chart_id(const HistorySeries& series);

/// To five figures, which keeps the files small.
double rounded(double value);

}  // namespace distbench
