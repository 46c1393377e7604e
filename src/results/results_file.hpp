#pragma once

#include <filesystem>
#include <vector>

#include "results/results.hpp"

// Single HDF5 files of results. Each function throws InputError, naming the file, if it is not one
// that this version can read.

namespace distbench {

inline constexpr std::int64_t results_format_version = 1;

/// The bytes of a file that holds `results`.
std::vector<char> results_image(const Results& results);

Results read_results_file(const std::filesystem::path& path);

/// The bytes of `base`, with whatever it lacks from `additions`. An empty `base` starts afresh.
std::vector<char> merged_image(const std::filesystem::path& base,
                               const std::vector<std::filesystem::path>& additions);

}  // namespace distbench
