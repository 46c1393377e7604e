#include "analysis/document/document.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// Broken after each sentence, and not at a width, so that a phrase can be searched for.
std::string by_sentence(std::string_view text) {
  std::string lines = "  " + printable(text);
  for (std::size_t at = lines.find(". "); at != std::string::npos; at = lines.find(". ", at + 1)) {
    if (lines[at + 2] >= 'A' && lines[at + 2] <= 'Z') lines.replace(at + 1, 1, "\n  ");
  }
  return lines + "\n";
}

struct PlainWriter {
  std::string operator()(const Heading& heading) const { return printable(heading.text) + "\n"; }

  std::string operator()(const Paragraph& paragraph) const {
    return (paragraph.lead.empty() ? "" : printable(paragraph.lead) + "\n") +
           by_sentence(paragraph.text);
  }

  std::string operator()(const Bullets& bullets) const {
    std::string text;
    for (const std::string& item : bullets.items)
      text.append("  - ").append(printable(item)).append("\n");
    return text;
  }

  std::string operator()(const TableBlock& block) const {
    return to_plain_text(block.table, block.alignment);
  }

  std::string operator()(const Figures& /*figures*/) const { return {}; }
};

}  // namespace

std::string to_plain_text(const Document& document) {
  std::string text;
  bool after_heading = true;
  for (const Block& block : document.blocks) {
    const std::string part = std::visit(PlainWriter{}, block);
    if (part.empty()) continue;
    text.append(after_heading ? "" : "\n").append(part);
    after_heading = std::holds_alternative<Heading>(block);
  }
  return text;
}

}  // namespace distbench
