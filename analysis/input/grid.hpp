#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/input/records.hpp"

namespace distbench {

inline constexpr std::size_t max_table_rows = 100'000;
inline constexpr std::size_t max_table_columns = 1000;

/// The table within a text, less its title, comments and decoration.
struct Grid {
  char separator = ',';
  /// With any row of units folded in. A table with no header has its columns' numbers.
  std::vector<std::string> names;
  std::vector<Record> rows;
};

/// Finds the separator and the header. `ranks_column` is the user's name for it, or empty.
/// Throws InputError, naming `file`, if there is no table or it is too large.
Grid find_grid(std::string_view text, const std::string& ranks_column, const std::string& file);

}  // namespace distbench
