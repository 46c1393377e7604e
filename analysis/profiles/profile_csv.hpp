#pragma once

#include <string_view>

#include "analysis/profiles/profile.hpp"

namespace distbench {

/// The kernels and ranges in the CSV of `nsys stats` or rocprof. Throws InputError, naming `file`
/// and the line, for a bad row, or if there is no table of either.
Profile parse_profile_csv(std::string_view text, const std::string& file);

}  // namespace distbench
