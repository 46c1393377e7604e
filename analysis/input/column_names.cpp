#include "analysis/input/column_names.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "analysis/input/numbers.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

using Words = std::vector<std::string>;

/// In lower case, split at punctuation and at camelCase's humps, with "/" as "per".
Words words_in(std::string_view name) {
  Words words{""};
  unsigned char previous = 0;
  for (const unsigned char letter : name) {
    const bool in_word = (std::isalnum(letter) != 0) || letter >= 0x80;
    if (!in_word || (std::islower(previous) && std::isupper(letter))) words.emplace_back();
    if (in_word) words.back() += static_cast<char>(std::tolower(letter));
    if (letter == '/') words.insert(words.end() - 1, "per");
    previous = letter;
  }
  std::erase(words, "");
  return words;
}

/// `list` has a space between its words. A plural matches too.
bool is_among(const std::string& word, std::string_view list) {
  const std::string padded = std::string(" ").append(list).append(" ");
  const auto has = [&](const std::string& form) {
    return padded.find(" " + form + " ") != std::string::npos;
  };
  return has(word) ||
         (word.size() > 2 && word.ends_with('s') && has(word.substr(0, word.size() - 1)));
}

bool mentions(const Words& words, std::string_view list) {
  return std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, list); });
}

std::string noun_for(std::string word) {
  static const std::map<std::string, std::string_view> spellings{
      {"rank", "rank proc process processes task np p pe worker"},
      {"core", "core cpu processor"},
      {"GPU", "gpu gcd device"},
      {"thread", "thread"},
      {"node", "node"}};
  // As in "nprocs" and "numgpus".
  for (const std::string_view prefix : {"", "num", "n"}) {
    if (!word.starts_with(prefix)) continue;
    for (const auto& [noun, list] : spellings) {
      if (is_among(word.substr(prefix.size()), list)) return noun;
    }
  }
  return {};
}

/// The noun of a name that says nothing else, as "number of MPI ranks" does and "rank time" not.
std::string only_noun(const Words& words) {
  std::string noun;
  for (const std::string& word : words) {
    if (is_among(word, "n no nr nb num number of total count mpi omp openmp used")) continue;
    const std::string meant = noun_for(word);
    if (meant.empty()) return {};
    if (noun.empty()) noun = meant;
  }
  return noun.empty() && (words == Words{"mpi"} || words == Words{"n", "mpi"}) ? "rank" : noun;
}

/// Whether some "per" is followed by a word that passes the test.
template <class Test>
bool has_per(const Words& words, Test test) {
  const auto found = std::ranges::adjacent_find(
      words, [&](const auto& word, const auto& next) { return word == "per" && test(next); });
  return found != words.end();
}

bool is_per_rank(const Words& words) {
  return has_per(words, [](const std::string& word) { return !noun_for(word).empty(); });
}

bool is_simulated(const std::string& word) { return is_among(word, "simulated sim model"); }

/// What a name of the form "X per unit of time" measures. Nothing for any other name.
std::optional<Role> role_per_time(const Words& words) {
  const auto per = std::ranges::adjacent_find(words, [](const auto& word, const auto& next) {
    return word == "per" && (seconds_in(next) || is_simulated(next) || is_among(next, "ps year"));
  });
  if (per == words.end()) return std::nullopt;
  const Words above(words.begin(), per);
  const std::string last = above.empty() ? "" : above.back();
  const bool clock_above = last.ends_with("time") || is_among(last, "elapsed wall cost") ||
                           (seconds_in(last) && last != "m");
  if (!clock_above || std::ranges::any_of(above, is_simulated)) return Role::rate;
  // Both sides are times, and one of them is simulated. No job is timed in nanoseconds.
  if (is_simulated(per[1]) || is_among(per[1], "ns us µs ps year")) return Role::time;
  if (is_among(last, "ns us µs nanosecond microsecond day")) return Role::rate;
  const bool on_the_wall = last.ends_with("time") || mentions(above, "time elapsed wall cost");
  return on_the_wall ? Role::time : Role::unknown;
}

/// "Performance (s)" and "cells_s" may each be a time, or a rate that has lost its "per".
bool is_doubtful(const Words& words) {
  constexpr std::string_view rated =
      "rate throughput performance perf cells mcells gcells dofs atoms updates steps kb mb gb tb "
      "mib gib";
  const auto in_doubt = [&](const std::string& word, const std::string& next) {
    return is_among(word, rated) && seconds_in(next) && !is_among(next, "m min");
  };
  return std::ranges::adjacent_find(words, in_doubt) != words.end();
}

bool is_rate(const Words& words) {
  const auto counts_operations = [](const std::string& word) {
    return word.ends_with("flops") || word.ends_with("lups") || word.ends_with("teps");
  };
  return mentions(words, "rate throughput performance perf bandwidth fom sypd sdpd fps") ||
         std::ranges::any_of(words, [&](const std::string& word) {
           return counts_operations(word) && !word.ends_with("steps");
         });
}

bool is_time(const Words& words) {
  // Core hours are a cost, and a deviation is not the time itself.
  const bool cost = mentions(words, "hour h") && mentions(words, "core node gpu cpu");
  if (cost || mentions(words, "std stddev stdev sd dev deviation err error ideal percent")) {
    return false;
  }
  const auto ends_in_time = [](const std::string& word) { return word.ends_with("time"); };
  const bool bare_unit = words.size() == 1 && words[0] != "min" && words[0].size() > 1 &&
                         seconds_in(words[0]).has_value();
  return bare_unit || std::ranges::any_of(words, ends_in_time) ||
         mentions(words, "time elapsed wall wallclock duration latency second sec t") ||
         (words.size() > 1 && is_among(words.back(), "s ms us µs ns")) ||
         (words.size() > 2 && words[1] == "per" && seconds_in(words[0]));
}

}  // namespace

Role role_of(std::string_view name) {
  const Words words = words_in(name);
  if (const std::string noun = only_noun(words); !noun.empty()) {
    return noun == "rank" ? Role::ranks : noun == "node" ? Role::nodes : Role::processors;
  }
  if (mentions(words, "efficiency eff")) return Role::efficiency;
  if (mentions(words, "speedup ideal") || lower_case(name).starts_with("speed-up")) {
    return Role::unknown;
  }
  if (mentions(words, "date timestamp datetime stamp start started end")) return Role::repeat;
  if (const std::optional<Role> role = role_per_time(words)) return *role;
  if (is_doubtful(words)) return Role::unknown;
  if (is_rate(words)) return Role::rate;
  if (is_time(words)) return Role::time;
  if (mentions(words, "dof cell atom particle element unknown point")) {
    return is_per_rank(words) ? Role::work_per_rank : Role::work;
  }
  if (mentions(words,
               "run rep repeat repetition replicate trial sample seed attempt job jobid "
               "host hostname id note comment")) {
    return Role::repeat;
  }
  return Role::unknown;
}

std::string counted_noun(std::string_view name) {
  const std::string noun = only_noun(words_in(name));
  return noun.empty() ? "rank" : noun;
}

std::optional<double> time_unit_in(std::string_view name, const std::vector<std::string>& header) {
  const auto brackets = [](std::string_view text, const std::string& word) {
    const std::string lower = lower_case(text);
    return lower.find("(" + word + ")") != std::string::npos ||
           lower.find("[" + word + "]") != std::string::npos;
  };
  // Outside brackets, or beside a "(max)", "min" is more often the minimum.
  const bool beside_statistics = std::ranges::any_of(header, [&](const std::string& other) {
    return brackets(other, "max") || brackets(other, "avg") || brackets(other, "mean");
  });
  const bool minutes =
      (brackets(name, "min") && !beside_statistics) || lower_case(name).ends_with("in min");

  const Words words = words_in(name);
  std::optional<double> unit;
  bool divisor = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "per" || (divisor && (is_simulated(*word) || is_quantity(*word)))) {
      divisor = true;
      continue;
    }
    const bool dividend = word + 1 != words.end() && word[1] == "per";
    if (std::exchange(divisor, false) || (*word == "min" && !minutes && !dividend) || *word == "m")
      continue;
    if (const std::optional<double> seconds = seconds_in(*word)) unit = seconds;
  }
  return unit;
}

RateKind rate_kind_of(std::string_view name) {
  Words words = words_in(name);
  if (is_per_rank(words)) return RateKind::per_rank;
  if (mentions(words, "sypd sdpd fps")) return RateKind::pace;
  std::erase_if(words, [](const std::string& word) {
    return is_among(word, "rate throughput performance perf speed simulated sim time in");
  });
  // "steps/s" and "ns/day", but not "atom-steps/s".
  const bool paced = words.size() == 3 && words[1] == "per" &&
                     (seconds_in(words[0]) ||
                      is_among(words[0], "step timestep it iter iteration frame ps fs tau year"));
  return paced ? RateKind::pace : RateKind::total;
}

bool same_name(std::string_view left, std::string_view right) {
  const std::string letters = join(words_in(left), "");
  return !letters.empty() && letters == join(words_in(right), "");
}

}  // namespace distbench
