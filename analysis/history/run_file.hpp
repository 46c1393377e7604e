#pragma once

#include <string>
#include <string_view>

#include "analysis/history/run.hpp"

// A history's files as text. docs/file-format.md describes them.

namespace distbench {

inline constexpr int history_format_version = 1;

std::string to_file_text(const Run& run);
std::string to_file_text(const Acceptance& acceptance);

bool is_run_file(std::string_view text);

// These throw InputError, with a complaint that follows the file's name.
Run parse_run(std::string_view text);
Acceptance parse_acceptance(std::string_view text);

}  // namespace distbench
