#pragma once

#include <string>
#include <vector>

#include "sweep/request/request.hpp"

// Suites as people write them. Each function throws InputError, naming the file and the line.

namespace distbench {

struct SuiteGroup {
  std::string name;
  /// "FILE:LINE".
  std::string place;
  GivenFlags flags;
};

struct Suite {
  /// The keys above the first group.
  GivenFlags defaults;
  /// In the file's order. Never empty.
  std::vector<SuiteGroup> groups;
};

std::vector<std::string> built_in_suites();

/// The text of a file, or failing that of a built-in suite.
std::string read_suite(const std::string& name);

/// A text with no group is one group, named after its file.
Suite parse_suite(const std::string& text, const std::string& name);

}  // namespace distbench
