#include <fmt/format.h>

#include "analysis/document/document.hpp"
#include "text/escape.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// Text that starts a line must not start a list either.
std::string line_of(std::string_view text) {
  std::string line = trim(markdown_text(text));
  const std::size_t digits = line.find_first_not_of("0123456789");
  if (digits != std::string::npos && line.find_first_of(digits == 0 ? "-+" : ".)") == digits) {
    line.insert(digits, 1, '\\');
  }
  return line;
}

std::string row_of(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = markdown_text(cell);
  return fmt::format("| {} |\n", join(cells, " | "));
}

struct MarkdownWriter {
  std::string operator()(const Heading& heading) const {
    return fmt::format("{} {}\n", std::string(heading.level, '#'), markdown_text(heading.text));
  }

  std::string operator()(const Paragraph& paragraph) const {
    const std::string text = line_of(paragraph.text) + "\n";
    return paragraph.lead.empty() ? text
                                  : fmt::format("**{}**\n\n{}", line_of(paragraph.lead), text);
  }

  std::string operator()(const Bullets& bullets) const {
    std::string text;
    for (const std::string& item : bullets.items) text += fmt::format("- {}\n", line_of(item));
    return text;
  }

  std::string operator()(const TableBlock& block) const {
    const Table& table = block.table;
    std::string text = row_of(table.header);
    std::vector<std::string> rules(table.header.size());
    for (std::size_t column = 0; column < rules.size(); ++column) {
      rules[column] = is_on_the_left(block.alignment, column) ? "---" : "---:";
    }
    text += row_of(rules);
    for (const auto& row : table.rows) text += row_of(row);
    return text;
  }

  std::string operator()(const Figures& figures) const {
    std::vector<std::string> parts;
    for (const Figure& figure : figures) {
      parts.push_back(fmt::format("![{}]({}.svg)\n\n{}\n", markdown_text(figure.title), figure.name,
                                  line_of(figure.caption)));
    }
    return join(parts, "\n");
  }
};

}  // namespace

std::string to_markdown(const Document& document) {
  std::vector<std::string> parts;
  if (!document.title.empty()) parts.push_back(MarkdownWriter{}(Heading{1, document.title}));
  for (const Block& block : document.blocks) parts.push_back(std::visit(MarkdownWriter{}, block));
  return join(parts, "\n");
}

}  // namespace distbench
