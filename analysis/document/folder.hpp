#pragma once

#include <filesystem>

#include "analysis/document/document.hpp"

namespace distbench {

/// Writes index.html, report.md and the figures, and removes an earlier report's other figures.
/// Throws InputError, having changed nothing, if that would overwrite a file that is not a
/// report's.
void write_report(const Document& document, const std::filesystem::path& folder);

/// Its first bytes, or "" if it cannot be read.
std::string opening_of(const std::filesystem::path& file, std::size_t bytes);

}  // namespace distbench
