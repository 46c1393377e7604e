#include "analysis/input/foreign_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>

#include "analysis/input/columns.hpp"
#include "analysis/input/numbers.hpp"
#include "results/limits.hpp"
#include "text/input_error.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

bool is_summary(const Record& row) {
  const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
  constexpr std::array words{"total", "totals", "sum", "mean", "average"};
  return std::ranges::any_of(words, [&](const char* word) { return same_name(*first, word); });
}

/// The decimal mark that the cells of some columns prove, if they prove just one.
std::optional<char> proven_mark(const Grid& grid, std::size_t first, std::size_t last) {
  bool point = false;
  bool comma = false;
  for (const Record& row : grid.rows) {
    for (std::size_t column = first; column < std::min(last, row.cells.size()); ++column) {
      const bool with_point = parse_quantity(row.cells[column], '.').has_value();
      const bool with_comma = parse_quantity(row.cells[column], ',').has_value();
      point = point || (with_point && !with_comma);
      comma = comma || (with_comma && !with_point);
    }
  }
  if (point == comma) return std::nullopt;
  return point ? '.' : ',';
}

/// Turns a grid's cells into numbers.
class RowReader {
 public:
  RowReader(const Grid& grid, const Columns& columns, const TableOptions& options,
            const std::string& file)
      : grid_(grid),
        columns_(columns),
        options_(options),
        file_(file),
        header_unit_(time_unit_in(grid.names[columns.value], grid.names)),
        work_is_total_(columns.work && role_of(grid.names[*columns.work]) == Role::work),
        mark_(decimal_mark()) {}

  ForeignRow read(const Record& row) {
    if (row.cells.size() > grid_.names.size()) {
      throw InputError(fmt::format(
          "{}, line {} has {} cells, but the header has {}; quote a cell that holds the separator",
          file_, row.line, row.cells.size(), grid_.names.size()));
    }
    ForeignRow read{.ranks = count(row, columns_.ranks), .value = measure(row)};
    if (const std::int64_t per_node = options_.ranks_per_node; per_node > 0) {
      read.nodes = (read.ranks - 1) / per_node + 1;
    } else if (columns_.nodes) {
      read.nodes = whole_number(cell_of(row, *columns_.nodes)).value_or(0);
    }
    read.efficiency = optional_number(row, columns_.efficiency);
    read.work_per_rank = optional_number(row, columns_.work);
    if (read.work_per_rank && work_is_total_)
      *read.work_per_rank /= static_cast<double>(read.ranks);
    return read;
  }

  [[nodiscard]] bool unit_assumed() const {
    return !columns_.rate && !header_unit_ && first_unit_.value_or("").empty();
  }

 private:
  [[noreturn]] void refuse(const Record& row, std::size_t column,
                           std::string_view complaint) const {
    const std::string& cell = cell_of(row, column);
    throw InputError(fmt::format(
        "{}, line {}, column \"{}\": {} {}", file_, row.line, shortened(grid_.names[column], 60),
        cell.empty() ? "the cell" : '"' + shortened(cell, 60) + '"',
        cell.empty() ? "is empty; fill it, or start the line with #" : complaint));
  }

  [[nodiscard]] char decimal_mark() const {
    if (!options_.decimal.empty()) return options_.decimal == "comma" ? ',' : '.';
    const std::size_t value = columns_.value;
    if (const auto mark = proven_mark(grid_, value, value + 1)) return *mark;
    if (const auto mark = proven_mark(grid_, 0, grid_.names.size())) return *mark;

    // What is left is "1.234" or "1,234", where the file's habits must decide.
    const auto first_with = [&](char mark) {
      return std::ranges::find_if(grid_.rows, [&](const Record& row) {
        return cell_of(row, value).find(mark) != std::string::npos;
      });
    };
    const bool semicolons = grid_.separator == ';';
    const auto doubtful = first_with(semicolons ? '.' : ',');
    const bool all_have_points = std::ranges::all_of(grid_.rows, [&](const Record& row) {
      return cell_of(row, value).find('.') != std::string::npos;
    });
    if (all_have_points) return '.';
    if (doubtful == grid_.rows.end()) return semicolons ? ',' : '.';
    refuse(
        *doubtful, value,
        "could have a decimal mark or a thousands mark; give --decimal point or --decimal comma");
  }

  [[nodiscard]] std::optional<std::int64_t> whole_number(const std::string& cell) const {
    // A count is whole, so "1,024" needs no decimal mark to be agreed.
    for (const char mark : {mark_, mark_ == '.' ? ',' : '.'}) {
      const std::optional<Quantity> number = parse_quantity(cell, mark);
      if (!number || (!number->unit.empty() && role_of(number->unit) == Role::unknown)) continue;
      const double value = number->value;
      if (value >= 1 && value <= max_ranks && value == std::floor(value)) return value;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::int64_t count(const Record& row, std::size_t column) const {
    if (const auto number = whole_number(cell_of(row, column))) return *number;
    refuse(row, column,
           fmt::format("is not a whole number from 1 to {}; correct it, or start the line with #",
                       max_ranks));
  }

  double measure(const Record& row) {
    const std::size_t column = columns_.value;
    const std::optional<Quantity> number = parse_quantity(cell_of(row, column), mark_);
    if (!number) refuse(row, column, "is not a number; correct it, or start the line with #");
    if (!first_unit_) first_unit_ = number->unit;

    double value = number->value;
    if (columns_.rate || (!header_unit_ && number->unit.empty() != first_unit_->empty())) {
      if (number->unit != *first_unit_) refuse(row, column, "is not in the first row's unit");
    }
    if (!columns_.rate) {
      const auto unit = number->unit.empty() ? header_unit_.value_or(1) : seconds_in(number->unit);
      if (!unit) refuse(row, column, "is not a time; use a unit such as s, ms, min or h");
      value *= *unit;
    }
    if (value <= 0) refuse(row, column, "is not positive; correct it, or start the line with #");
    if (!is_plausible(value)) refuse(row, column, implausible);
    return value;
  }

  [[nodiscard]] std::optional<double> optional_number(const Record& row,
                                                      std::optional<std::size_t> column) const {
    const auto number = column ? parse_quantity(cell_of(row, *column), mark_) : std::nullopt;
    return number && is_plausible(number->value) ? std::optional(number->value) : std::nullopt;
  }

  const Grid& grid_;
  const Columns& columns_;
  const TableOptions& options_;
  const std::string& file_;
  std::optional<double> header_unit_;
  bool work_is_total_;
  char mark_;
  std::optional<std::string> first_unit_;
};

}  // namespace

std::vector<ForeignTable> parse_foreign_tables(std::string_view text, const TableOptions& options,
                                               const std::string& file) {
  Grid grid = find_grid(text, options.ranks_column, file);
  std::erase_if(grid.rows, is_summary);
  if (grid.rows.empty()) throw InputError(fmt::format("{} has no rows below its header", file));
  const Columns columns = choose_columns(grid, options, file);
  const std::vector<std::size_t> parting = series_columns(grid, columns);

  ForeignTable blank{.file = file,
                     .name = std::filesystem::path(file).filename().string(),
                     .sweep = options.sweep,
                     .ranks_column = grid.names[columns.ranks],
                     .value_column = grid.names[columns.value]};
  if (columns.rate) blank.rate = rate_kind_of(blank.value_column);

  std::vector<ForeignTable> tables;
  std::map<std::string, std::size_t> positions;
  RowReader reader(grid, columns, options, file);
  for (const Record& row : grid.rows) {
    std::string name = blank.name;
    for (const std::size_t column : parting) {
      name += fmt::format(" {}={}", grid.names[column], cell_of(row, column));
    }
    const auto [entry, added] = positions.try_emplace(name, tables.size());
    if (added) tables.emplace_back(blank).name = name;
    tables[entry->second].rows.push_back(reader.read(row));
  }
  for (ForeignTable& table : tables) table.unit_assumed = reader.unit_assumed();

  if (options.sweep.empty()) {
    throw InputError(fmt::format(
        "{} is a table, which does not say how the problem grew; give --sweep weak (the same work "
        "for each rank) or --sweep strong (the same work in all)",
        file));
  }
  return tables;
}

}  // namespace distbench
