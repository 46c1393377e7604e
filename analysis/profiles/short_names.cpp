#include "analysis/profiles/short_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "text/names.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

constexpr std::size_t max_characters = 64;

bool is_of_a_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::string without_decoration(std::string name) {
  for (const std::string_view ending : {" [clone .kd]", ".kd"}) {
    if (name.ends_with(ending)) name.resize(name.size() - ending.size());
  }
  if (name.starts_with("void ")) name.erase(0, name.find(' ') + 1);
  if (!name.ends_with(')')) return name;
  int depth = 0;
  for (std::size_t at = name.size(); at-- > 1;) {
    if (name[at] == ')') ++depth;
    if (name[at] == '(' && --depth == 0) return name.substr(0, at);
  }
  return name;
}

std::string without_namespaces(std::string_view name) {
  std::string kept;
  for (; !name.empty(); name.remove_prefix(1)) {
    for (const std::string_view unnamed : {"<unnamed>::", "(anonymous namespace)::"}) {
      if (name.starts_with(unnamed) && name != unnamed) name.remove_prefix(unnamed.size());
    }
    if (name.starts_with("::") && !kept.empty() && is_of_a_word(kept.back())) {
      while (!kept.empty() && is_of_a_word(kept.back())) kept.pop_back();
      name.remove_prefix(1);
    } else {
      kept += name.front();
    }
  }
  return kept;
}

std::vector<std::string> identifiers_in(std::string_view name) {
  std::vector<std::string> words(1);
  for (const char letter : name) {
    if (is_of_a_word(letter)) words.back() += letter;
    if (!is_of_a_word(letter) && !words.back().empty()) words.emplace_back();
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

/// For each name, the first of its words that the fewest of the others have; or "" if all have all.
std::vector<std::string> telling_words(const std::vector<std::string>& names) {
  std::map<std::string, std::size_t> holders;
  for (const std::string& name : names) {
    const std::vector<std::string> words = identifiers_in(name);
    for (const std::string& word : std::set(words.begin(), words.end())) ++holders[word];
  }
  std::vector<std::string> telling;
  for (const std::string& name : names) {
    const std::vector<std::string> words = identifiers_in(name);
    const auto rarest =
        std::ranges::min_element(words, {}, [&](const std::string& word) { return holders[word]; });
    telling.push_back(rarest == words.end() || holders[*rarest] == names.size() ? "" : *rarest);
  }
  return telling;
}

std::string brief_form(const std::string& name) {
  const std::string plain = without_namespaces(without_decoration(name));
  if (plain.empty()) return shortened(name, max_characters);
  const std::size_t arguments = plain.find('<');
  if (plain.size() <= max_characters || arguments == std::string::npos) {
    return shortened(plain, max_characters);
  }
  return shortened(plain.substr(0, arguments), max_characters - 3) + "<…>";
}

}  // namespace

std::vector<std::string> short_names(const std::vector<std::string>& names) {
  std::vector<std::string> brief;
  std::map<std::string, std::vector<std::size_t>> sharers;
  for (const std::string& name : names) {
    sharers[brief.emplace_back(printable(brief_form(name)))].push_back(brief.size() - 1);
  }
  for (const auto& [shared, indices] : sharers) {
    if (indices.size() == 1) continue;
    std::vector<std::string> rivals;
    for (const std::size_t index : indices) rivals.push_back(names[index]);
    const std::vector<std::string> words = telling_words(rivals);
    for (std::size_t rival = 0; rival < indices.size(); ++rival) {
      if (words[rival].empty()) continue;
      brief[indices[rival]] += fmt::format(" [{}]", shortened(words[rival], max_characters / 2));
    }
  }
  std::map<std::string, int> uses;
  for (std::string& name : brief) {
    const std::string wanted = name;
    while (++uses[name] > 1)
      name = fmt::format("{} #{}", wanted, name == wanted ? uses[wanted] : ++uses[wanted]);
  }
  return brief;
}

}  // namespace distbench
