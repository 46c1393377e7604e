#include "analysis/input/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "text/input_error.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

using Indices = std::vector<std::size_t>;

class ColumnFinder {
 public:
  ColumnFinder(const Grid& grid, const std::string& file) : grid_(grid), file_(file) {}

  [[nodiscard]] Indices with_role(std::initializer_list<Role> roles) const {
    return where([&](std::size_t column) {
      return std::ranges::count(roles, role_of(grid_.names[column])) > 0;
    });
  }

  /// The column that `flag` names, by its exact name, by a near one, or by its number.
  [[nodiscard]] std::size_t named(const std::string& name, const char* flag) const {
    Indices found = where([&](std::size_t column) { return grid_.names[column] == name; });
    if (found.empty())
      found = where([&](std::size_t at) { return same_name(grid_.names[at], name); });
    if (found.empty())
      found = where([&](std::size_t at) { return std::to_string(at + 1) == name; });
    if (found.empty()) {
      // A name without the unit in brackets after it.
      found = where([&](std::size_t column) {
        const std::string& whole = grid_.names[column];
        return same_name(whole.substr(0, whole.find_first_of("([")), name);
      });
    }
    if (found.size() == 1) return found.front();
    refuse(fmt::format("{} {} names {}", flag, name,
                       found.empty() ? "no column" : "several columns, so give its number"));
  }

  [[nodiscard]] std::size_t only(const Indices& found, const char* what, const char* flags) const {
    if (found.size() == 1) return found.front();
    if (found.empty()) refuse(fmt::format("no column is clearly {}; name it with {}", what, flags));
    refuse(fmt::format("{} could each be {}; choose one with {}", list(found), what, flags));
  }

  [[noreturn]] void refuse(const std::string& complaint) const {
    throw InputError(fmt::format("{}: {}. Its columns are {}", file_, complaint,
                                 list(where([](std::size_t) { return true; }))));
  }

 private:
  template <class Test>
  [[nodiscard]] Indices where(Test test) const {
    Indices found;
    for (std::size_t column = 0; column < grid_.names.size(); ++column) {
      if (test(column)) found.push_back(column);
    }
    return found;
  }

  [[nodiscard]] std::string list(const Indices& columns) const {
    std::vector<std::string> names;
    for (const std::size_t column : columns) {
      names.push_back(fmt::format("\"{}\"", shortened(grid_.names[column], 60)));
    }
    return join(names, ", ");
  }

  const Grid& grid_;
  const std::string& file_;
};

bool varies(const Grid& grid, std::size_t column) {
  return std::ranges::any_of(grid.rows, [&](const Record& row) {
    return cell_of(row, column) != cell_of(grid.rows.front(), column);
  });
}

std::size_t ranks_column_of(const Grid& grid, const ColumnFinder& finder) {
  const Indices ranks = finder.with_role({Role::ranks});
  if (ranks.size() == 1 && varies(grid, ranks.front())) return ranks.front();
  const Indices counts = finder.with_role({Role::ranks, Role::processors, Role::nodes});
  Indices varying = counts;
  std::erase_if(varying, [&](std::size_t column) { return !varies(grid, column); });
  if (varying.empty()) varying = ranks.size() == 1 ? ranks : counts;
  return finder.only(varying, "the ranks", "--ranks-column");
}

std::optional<std::size_t> if_single(const Indices& found) {
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

}  // namespace

const std::string& cell_of(const Record& row, std::size_t column) {
  static const std::string nothing;
  return column < row.cells.size() ? row.cells[column] : nothing;
}

Columns choose_columns(const Grid& grid, const TableOptions& options, const std::string& file) {
  const ColumnFinder finder(grid, file);
  Columns columns;
  columns.ranks = options.ranks_column.empty()
                      ? ranks_column_of(grid, finder)
                      : finder.named(options.ranks_column, "--ranks-column");
  if (!options.time_column.empty()) {
    columns.value = finder.named(options.time_column, "--time-column");
  } else if (!options.rate_column.empty()) {
    columns.value = finder.named(options.rate_column, "--rate-column");
    columns.rate = true;
  } else {
    columns.value = finder.only(finder.with_role({Role::time, Role::rate}), "the time or the rate",
                                "--time-column or --rate-column");
    columns.rate = role_of(grid.names[columns.value]) == Role::rate;
  }
  if (columns.value == columns.ranks) finder.refuse("the ranks and the measure are one column");

  columns.nodes = if_single(finder.with_role({Role::nodes}));
  columns.efficiency = if_single(finder.with_role({Role::efficiency}));
  columns.work = if_single(finder.with_role({Role::work_per_rank}));
  if (!columns.work) columns.work = if_single(finder.with_role({Role::work}));
  return columns;
}

std::vector<std::size_t> series_columns(const Grid& grid, const Columns& columns) {
  Indices found;
  for (std::size_t column = 0; column < grid.names.size(); ++column) {
    const Role role = role_of(grid.names[column]);
    const bool measured = role == Role::time || role == Role::rate || role == Role::efficiency;
    if (column == columns.ranks || column == columns.value || column == columns.nodes || measured ||
        role == Role::repeat) {
      continue;
    }
    std::map<std::string_view, std::set<std::string_view>> counts_by_value;
    std::map<std::string_view, std::set<std::string_view>> values_by_count;
    for (const Record& row : grid.rows) {
      counts_by_value[cell_of(row, column)].insert(cell_of(row, columns.ranks));
      values_by_count[cell_of(row, columns.ranks)].insert(cell_of(row, column));
    }
    const auto several = [](const auto& entry) { return entry.second.size() > 1; };
    if (std::ranges::any_of(values_by_count, several) &&
        2 * std::ranges::count_if(counts_by_value, several) >= std::ssize(counts_by_value)) {
      found.push_back(column);
    }
  }
  return found;
}

}  // namespace distbench
