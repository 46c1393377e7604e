#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace distbench {

/// A value for each of x, y and z.
using Triple = std::array<std::int64_t, 3>;

/// "256x256x128".
std::string to_text(const Triple& triple);

using Settings = std::map<std::string, std::string>;

/// "a=1 b=2".
std::string to_text(const Settings& settings);

}  // namespace distbench
