#include "text/escape.hpp"

#include <array>

#include "text/names.hpp"

namespace distbench {

std::string csv_text(std::string_view text) {
  std::string cell = printable(text);
  const std::size_t first = cell.find_first_not_of(' ');
  if (first != std::string::npos && cell.find_first_of("=+-@") == first) cell.insert(0, 1, '\'');
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  std::string quoted(1, '"');
  for (const char letter : cell) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string xml_text(std::string_view text) {
  constexpr std::string_view markup = "&<>\"'";
  constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string escaped;
  for (const char letter : printable(text)) {
    if (const std::size_t at = markup.find(letter); at != std::string_view::npos) {
      escaped += entities.at(at);
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

std::string markdown_text(std::string_view text) {
  constexpr std::string_view markup = "\\`*_[]<>|~&#!$@";
  std::string escaped;
  for (const char letter : printable(text)) {
    // A bare address would become a link.
    const bool in_address =
        (letter == '/' && escaped.ends_with(':')) || (letter == '.' && escaped.ends_with("www"));
    if (in_address || markup.find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

}  // namespace distbench
