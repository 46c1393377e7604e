#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace distbench {

inline constexpr std::uintmax_t max_text_bytes = 16'000'000;

/// A file as UTF-8, whether it was saved as that, as UTF-16 or as Windows-1252. Throws InputError
/// if it is empty, too large, or not text; `expected` then says what it should have been.
std::string read_unicode_file(const std::filesystem::path& path, std::string_view expected,
                              std::uintmax_t max_bytes);

/// The same, with "\n" line ends, and ASCII's for unusual spaces, dashes and full-width letters.

std::string read_text_file(const std::filesystem::path& path, std::string_view expected);

}  // namespace distbench
