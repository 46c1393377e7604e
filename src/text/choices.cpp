#include "text/choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

bool same_letter(unsigned char left, unsigned char right) {
  return std::tolower(left) == std::tolower(right);
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (same_letter(letter, to[column - 1]) ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string nearest_name(std::string_view typed, const std::vector<std::string>& choices) {
  std::string nearest;
  std::size_t minimum = std::max<std::size_t>(2, typed.size() / 3) + 1;
  for (const std::string& choice : choices) {
    const bool shortened = typed.size() >= 3 && choice.starts_with(typed);
    const std::size_t distance = shortened ? 1 : edit_distance(typed, choice);
    if (distance < minimum && distance < choice.size()) {
      minimum = distance;
      nearest = choice;
    }
  }
  return nearest;
}

std::string suggest(std::string_view typed, const std::vector<std::string>& choices) {
  const std::string nearest = nearest_name(typed, choices);
  const std::string opening = nearest.empty() ? "the" : "did you mean " + nearest + "? The";
  return opening + " choices are " + join(choices, ", ");
}

std::string unknown_word(std::string_view word, const std::vector<std::string>& names,
                         std::string_view program) {
  const std::string_view name = word.substr(0, word.find('='));
  const std::string nearest = nearest_name(name, names);
  return fmt::format("{} is not an option or a command; {}", name,
                     nearest.empty() ? fmt::format("see {} --help", program)
                                     : fmt::format("did you mean {}?", nearest));
}

std::string parse_choice(std::string_view flag, const std::string& text,
                         const std::vector<std::string>& choices) {
  if (std::ranges::count(choices, text) > 0) return text;
  throw FlagError(flag, fmt::format("{} {} is unknown; {}", flag, text, suggest(text, choices)));
}

}  // namespace distbench
