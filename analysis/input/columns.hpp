#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/input/column_names.hpp"
#include "analysis/input/grid.hpp"
#include "analysis/input/table_options.hpp"

namespace distbench {

/// Which of a grid's columns are which.
struct Columns {
  std::size_t ranks = 0;
  std::size_t value = 0;
  bool rate = false;
  std::optional<std::size_t> nodes;
  std::optional<std::size_t> efficiency;
  std::optional<std::size_t> work;
};

/// Throws InputError, listing the columns and naming the flag, unless there is one clear choice.
Columns choose_columns(const Grid& grid, const TableOptions& options, const std::string& file);

/// The columns that part the rows into series: those that differ between rows of one rank count,
/// and whose every value comes with several rank counts.
std::vector<std::size_t> series_columns(const Grid& grid, const Columns& columns);

/// The cell, or "" past the end of its row.
const std::string& cell_of(const Record& row, std::size_t column);

}  // namespace distbench
