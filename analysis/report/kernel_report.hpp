#pragma once

#include "analysis/document/document.hpp"
#include "analysis/profiles/profile.hpp"

namespace distbench {

/// Each profile's `top` longest kernels and ranges.
Document kernel_report(const std::vector<Profile>& profiles, std::size_t top);

/// All of them.
std::string kernel_json(const std::vector<Profile>& profiles);

}  // namespace distbench
