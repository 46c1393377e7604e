#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/input/column_names.hpp"
#include "analysis/input/table_options.hpp"

namespace distbench {

struct ForeignRow {
  std::int64_t ranks = 0;
  /// Zero if unknown.
  std::int64_t nodes = 0;
  /// Seconds, or a rate in the table's own unit.
  double value = 0;
  /// What the table itself says, which is only checked.
  std::optional<double> efficiency;
  std::optional<double> work_per_rank;
};

/// One series of ranks against time or rate, from another code.
struct ForeignTable {
  std::string file;
  /// The file's name, and what sets the series apart from others in it.
  std::string name;
  std::string sweep;
  std::string ranks_column;
  std::string value_column;
  /// Empty for times.
  std::optional<RateKind> rate;
  /// The times have no unit, and are taken as seconds.
  bool unit_assumed = false;
  std::vector<ForeignRow> rows;
};

/// Throws InputError, naming `file` and the line, for whatever it cannot read with certainty.
std::vector<ForeignTable> parse_foreign_tables(std::string_view text, const TableOptions& options,
                                               const std::string& file);

}  // namespace distbench
