#pragma once

#include <string>
#include <vector>

#include "sweep/request/request.hpp"

namespace distbench {

/// `arguments` starts with the program's name. Throws InputError.
Request parse_command_line(const std::vector<std::string>& arguments);

std::string help_text();

}  // namespace distbench
