#include "jit/headers.hpp"

#include <cctype>
#include <vector>

namespace distbench::jit {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const std::size_t first = place;
    while (place < text.size() && is_word_letter(text[place])) ++place;
    if (place > first) words.push_back(text.substr(first, place - first));
  }
  return words;
}

/// It may find too much, which only costs time.
bool defines_any(std::string_view header, const std::set<std::string_view>& names) {
  // A function's attributes stand between __global__ and its name.
  constexpr std::size_t words_to_function_name = 8;
  const std::vector<std::string_view> words = words_of(header);
  for (std::size_t place = 0; place < words.size(); ++place) {
    const std::string_view word = words[place];
    const bool starts_type = word == "struct" || word == "class" || word == "enum";
    const std::size_t reach = starts_type ? 1 : word == "__global__" ? words_to_function_name : 0;
    for (std::size_t next = place + 1; next <= place + reach && next < words.size(); ++next) {
      if (names.contains(words[next])) return true;
    }
  }
  return false;
}

}  // namespace

std::set<std::string> headers_for(std::string_view expression, const Headers& headers) {
  const std::vector<std::string_view> words = words_of(expression);
  const std::set<std::string_view> names(words.begin(), words.end());
  std::set<std::string> found;
  for (const auto& [name, text] : headers) {
    if (defines_any(text, names)) found.insert(name);
  }
  return found;
}

std::set<std::string> with_includes(std::set<std::string> names, const Headers& headers) {
  std::vector<std::string> unread(names.begin(), names.end());
  while (!unread.empty()) {
    const std::string_view text = headers.at(unread.back());
    unread.pop_back();
    for (const auto& [name, ignored] : headers) {
      const bool included = text.find('"' + name + '"') != std::string_view::npos ||
                            text.find('<' + name + '>') != std::string_view::npos;
      if (included && names.insert(name).second) unread.push_back(name);
    }
  }
  return names;
}

std::string source_including(const std::set<std::string>& names) {
  std::string source;
  for (const std::string& name : names) source += "#include \"" + name + "\"\n";
  return source;
}

}  // namespace distbench::jit
