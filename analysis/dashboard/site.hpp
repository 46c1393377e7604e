#pragma once

#include <filesystem>
#include <string>

#include "analysis/history/history.hpp"

namespace distbench {

/// Replaces an earlier dashboard, and nothing else. `data_url` may be empty. Throws InputError.
void write_dashboard(const History& history, const std::filesystem::path& folder,
                     const std::string& data_url);

}  // namespace distbench
