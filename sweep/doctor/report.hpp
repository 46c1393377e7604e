#pragma once

#include <filesystem>

#include "sweep/doctor/findings.hpp"
#include "sweep/preflight/machine_checks.hpp"

namespace distbench {

/// The map of the ranks, a table of the links, and the checks.
std::string doctor_text(const Findings& findings, Sites sites);

/// A row for each rank, link and check.
std::string doctor_csv(const Findings& findings, Sites sites);

/// `output` itself if it ends in .csv, or else doctor.csv beside it. Throws InputError if some
/// other file is there.
std::filesystem::path doctor_csv_path(const std::filesystem::path& output);

}  // namespace distbench
