#include "analysis/input/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "analysis/input/column_names.hpp"
#include "analysis/input/numbers.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

using Cells = std::vector<std::string>;

// The header must be this near the top, so that a long text of some other kind is refused quickly.
constexpr std::size_t max_opening_records = 1000;

/// Where blanks part the cells, "Time (s)" and "1.5 ms" are still one each.
void glue_units(Cells& cells) {
  Cells glued;
  for (std::string& cell : cells) {
    const bool unit = !glued.empty() && (cell.starts_with('(') || cell.starts_with('[') ||
                                         (seconds_in(cell) && is_quantity(glued.back())));
    if (unit) {
      glued.back().append(" ").append(cell);
    } else {
      glued.push_back(std::move(cell));
    }
  }
  cells = std::move(glued);
}

/// For aligned columns whose names hold single spaces.
Cells split_at_wide_gaps(std::string_view line) {
  std::string marked(line.substr(line.starts_with('#') ? 1 : 0));
  for (std::size_t at = marked.find("  "); at != std::string::npos; at = marked.find("  ", at)) {
    marked[at] = '\t';
  }
  Cells cells = split(marked, '\t');
  std::erase(cells, "");
  return cells;
}

/// The opening of a text, as one separator splits it.
class Opening {
 public:
  Opening(std::string_view text, char separator) : reader_(text, separator), separator_(separator) {
    for (Record record; records_.size() < max_opening_records && next(record);) {
      if (record.cells.size() > max_table_columns) record.cells.resize(max_table_columns + 1);
      records_.push_back(record);
      sources_.push_back(reader_.source());
    }
  }

  /// Chooses the header, and says how well this separator explains the text: whether the header
  /// names the ranks, and how many rows are as wide as it.
  std::tuple<bool, std::ptrdiff_t> find_header(const std::string& ranks_column) {
    const bool named = find_named_header(ranks_column);
    if (!named && !find_any_header()) return {false, 0};
    const auto fits = [&](const Record& row) { return row.cells.size() == names_.size(); };
    return {named, std::count_if(records_.begin() + first_row_, records_.end(), fits)};
  }

  Grid read_all(const std::string& file) {
    Grid grid{separator_, names_};
    const auto add = [&](Record& row) {
      if (std::max(row.cells.size(), names_.size()) > max_table_columns) {
        throw InputError(fmt::format("{}, line {}: a table may have {} columns at most", file,
                                     row.line, max_table_columns));
      }
      // Files that were joined repeat their header.
      if (!row.comment && row.cells != header_) grid.rows.push_back(std::move(row));
      if (grid.rows.size() > max_table_rows) {
        throw InputError(fmt::format("{} is over the limit of {} rows", file, max_table_rows));
      }
    };
    std::for_each(records_.begin() + first_row_, records_.end(), add);
    for (Record row; next(row);) add(row);
    return grid;
  }

 private:
  bool next(Record& record) {
    if (!reader_.next(record)) return false;
    if (separator_ == blank_separator) glue_units(record.cells);
    return true;
  }

  [[nodiscard]] std::size_t next_row(std::size_t index) const {
    while (index < records_.size() && records_[index].comment) ++index;
    return index;
  }

  [[nodiscard]] std::ptrdiff_t numbers_in(std::size_t index) const {
    return index < records_.size() ? std::ranges::count_if(records_[index].cells, is_quantity) : 0;
  }

  /// Takes a record for the header, with the row of units below it if there is one.
  void take_header(std::size_t index) {
    header_ = names_ = records_[index].cells;
    first_row_ = next_row(index + 1);
    if (first_row_ == records_.size()) return;
    const Cells& below = records_[first_row_].cells;
    if (separator_ == blank_separator && names_.size() != below.size()) {
      if (Cells wide = split_at_wide_gaps(sources_[index]); wide.size() == below.size()) {
        names_ = std::move(wide);
      }
    }
    const auto is_unit = [](const std::string& cell) {
      return cell.starts_with('(') || cell.starts_with('[') || seconds_in(cell) ||
             cell.find('/') != std::string::npos || cell == "unit";
    };
    if (records_[index].comment || numbers_in(first_row_) > 0 ||
        std::ranges::none_of(below, is_unit) || next_row(first_row_ + 1) == records_.size()) {
      return;
    }
    for (std::size_t column = 0; column < std::min(below.size(), names_.size()); ++column) {
      const Role role = role_of(names_[column]);
      if (!below[column].empty() && (role == Role::time || role == Role::rate)) {
        names_[column] += fmt::format(" ({})", below[column]);
      }
    }
    first_row_ = next_row(first_row_ + 1);
  }

  /// The last record that names the ranks, above the first numbers that stand under such a name.
  bool find_named_header(const std::string& ranks_column) {
    const auto names_ranks = [&](const std::string& name) {
      const Role role = role_of(name);
      return same_name(name, ranks_column) || role == Role::ranks || role == Role::processors ||
             role == Role::nodes;
    };
    std::optional<std::size_t> best;
    std::size_t best_row = 0;
    for (std::size_t index = 0; index < records_.size() && (!best || index < best_row); ++index) {
      if (records_[index].cells.size() < 2 || numbers_in(index) > 0) continue;
      // A comment is the header only where there is no other.
      if (best && records_[index].comment && !records_[*best].comment) continue;
      take_header(index);
      if (numbers_in(first_row_) == 0 || std::ranges::none_of(names_, names_ranks)) continue;
      best = index;
      best_row = first_row_;
    }
    if (best) take_header(*best);
    return best.has_value();
  }

  /// Whatever stands above the first row that is half numbers.
  bool find_any_header() {
    std::size_t row = next_row(0);
    std::optional<std::size_t> above;
    for (; row < records_.size(); row = next_row(row + 1)) {
      if (numbers_in(row) >= 2 && 2 * numbers_in(row) >= std::ssize(records_[row].cells)) break;
      above = row;
    }
    if (row == records_.size()) return false;
    const std::size_t width = records_[row].cells.size();
    for (const std::optional<std::size_t> index :
         {above, row > 0 ? std::optional(row - 1) : above}) {
      if (!index) continue;
      take_header(*index);
      if (names_.size() >= width) return true;
    }
    header_.clear();
    names_.clear();
    while (names_.size() < width) names_.push_back(std::to_string(names_.size() + 1));
    first_row_ = row;
    return true;
  }

  RecordReader reader_;
  char separator_;
  std::vector<Record> records_;
  std::vector<std::string_view> sources_;
  Cells header_;
  Cells names_;
  std::size_t first_row_ = 0;
};

}  // namespace

Grid find_grid(std::string_view text, const std::string& ranks_column, const std::string& file) {
  std::optional<Opening> best;
  std::tuple<bool, std::ptrdiff_t> best_score{false, 0};
  // Commas and blanks come last, since they also occur within cells.
  for (const char separator : {'\t', ';', '|', ',', blank_separator}) {
    Opening opening(text, separator);
    if (const auto score = opening.find_header(ranks_column); score > best_score) {
      best_score = score;
      best = std::move(opening);
    }
  }
  if (!best) {
    throw InputError(fmt::format(
        "{} is not a distbench results file, and has no rows of ranks and times or rates", file));
  }
  return best->read_all(file);
}

}  // namespace distbench
