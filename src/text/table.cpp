#include "text/table.hpp"

#include <algorithm>

#include "text/names.hpp"

namespace distbench {
namespace {

std::size_t display_width(const std::string& text) {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; };
  return std::ranges::count_if(text, starts_character);
}

}  // namespace

std::string to_plain_text(const Table& table, Alignment alignment) {
  std::vector<std::vector<std::string>> lines{table.header};
  lines.insert(lines.end(), table.rows.begin(), table.rows.end());

  std::vector<std::size_t> widths(table.header.size());
  for (const auto& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      widths.at(column) = std::max(widths.at(column), display_width(line[column]));
    }
  }

  std::string text;
  for (const auto& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      const std::size_t padding = widths[column] - display_width(line[column]);
      const bool on_the_left = is_on_the_left(alignment, column);
      text.append(2 + (on_the_left ? 0 : padding), ' ');
      text += printable(line[column]);
      if (on_the_left && column + 1 < line.size()) text.append(padding, ' ');
    }
    text += '\n';
  }
  return text;
}

}  // namespace distbench
