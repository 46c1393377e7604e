#include "analysis/input/numbers.hpp"

#include <algorithm>
#include <array>

#include "text/as_number.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

std::size_t count_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

/// Moves `count` letters from `text` to `number`.
void move_letters(std::string_view& text, std::size_t count, std::string& number) {
  number += text.substr(0, count);
  text.remove_prefix(count);
}

void take_whole_part(std::string_view& text, char decimal_mark, std::string& number) {
  const std::size_t leading = count_digits(text);
  const bool may_group = leading >= 1 && leading <= 3 && text.front() != '0';
  move_letters(text, leading, number);
  const char other_mark = decimal_mark == '.' ? ',' : '.';
  while (may_group && !text.empty() && count_digits(text.substr(1)) == 3 &&
         (text.front() == other_mark || text.front() == ' ' || text.front() == '\'')) {
    text.remove_prefix(1);
    move_letters(text, 3, number);
  }
}

std::optional<double> take_number(std::string_view& text, char decimal_mark) {
  std::string number;
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with('-')) move_letters(text, 1, number);
  take_whole_part(text, decimal_mark, number);
  if (text.starts_with(decimal_mark)) {
    text.remove_prefix(1);
    number += '.';
    move_letters(text, count_digits(text), number);
  }
  // Fortran writes a double's exponent with a D.
  if (text.size() > 1 && text.substr(0, 1).find_first_of("eEdD") == 0) {
    const std::size_t sign = text[1] == '-' || text[1] == '+' ? 1 : 0;
    if (const std::size_t digits = count_digits(text.substr(1 + sign)); digits > 0) {
      text.remove_prefix(1);
      number += 'e';
      move_letters(text, sign + digits, number);
    }
  }
  return as_number<double>(number);
}

/// [[DAYS-]HOURS:]MINUTES:SECONDS, as Slurm and time(1) write it.
std::optional<double> parse_clock(std::string_view text, char decimal_mark) {
  const auto colons = std::ranges::count(text, ':');
  if (colons < 1 || colons > 2 || count_digits(text) == 0) return std::nullopt;
  double days = 0;
  if (colons == 2 && text.substr(count_digits(text)).starts_with('-')) {
    days = take_number(text, decimal_mark).value_or(0);
    text.remove_prefix(1);
  }
  double seconds = 0;
  bool first = true;
  for (const std::string& field : split(text, ':')) {
    std::string_view rest = field;
    const std::optional<double> value = take_number(rest, decimal_mark);
    if (!value || !rest.empty() || *value < 0 || (!first && *value >= 60)) return std::nullopt;
    seconds = 60 * seconds + *value;
    first = false;
  }
  return 86400 * days + seconds;
}

/// "1h 2m3.5s".
std::optional<double> parse_parts(std::string_view text, char decimal_mark) {
  double seconds = 0;
  while (!text.empty()) {
    const std::optional<double> value = take_number(text, decimal_mark);
    const std::size_t end = std::min(text.find_first_of("0123456789"), text.size());
    const std::optional<double> unit = seconds_in(trim(text.substr(0, end)));
    if (!value || !unit || *value < 0) return std::nullopt;
    seconds += *value * *unit;
    text.remove_prefix(end);
  }
  return seconds;
}

}  // namespace

std::optional<Quantity> parse_quantity(std::string_view cell, char decimal_mark) {
  std::string_view rest = cell;
  const std::optional<double> value = take_number(rest, decimal_mark);
  if (!value) return std::nullopt;
  if (rest.find_first_of("0123456789") == std::string_view::npos) {
    return Quantity{*value, trim(rest)};
  }
  std::optional<double> seconds = parse_clock(cell, decimal_mark);
  if (!seconds) seconds = parse_parts(cell, decimal_mark);
  if (!seconds) return std::nullopt;
  const bool is_short_clock = rest.size() == 3 && rest.front() == ':';
  return Quantity{*seconds, is_short_clock ? short_clock : "s"};
}

bool is_quantity(std::string_view cell) {
  return parse_quantity(cell, '.') || parse_quantity(cell, ',');
}

std::optional<double> seconds_in(std::string_view unit) {
  constexpr std::array units{std::pair(" ps picosecond ", 1e-12),
                             std::pair(" ns nsec nano nanosec nanosecond ", 1e-9),
                             std::pair(" us µs usec µsec micro microsec microsecond ", 1e-6),
                             std::pair(" ms msec milli millisec millisecond ", 1e-3),
                             std::pair(" s sec second ", 1.0),
                             std::pair(" m min minute ", 60.0),
                             std::pair(" h hr hour ", 3600.0),
                             std::pair(" day ", 86400.0)};
  std::string name = lower_case(unit);
  if (name.size() > 2 && name.ends_with('s') && name != "µs") name.pop_back();
  const std::string padded = " " + name + " ";
  for (const auto& [spellings, seconds] : units) {
    if (std::string_view(spellings).find(padded) != std::string_view::npos) return seconds;
  }
  return std::nullopt;
}

}  // namespace distbench
