#pragma once

#include <filesystem>
#include <span>
#include <string>

// Each function throws std::system_error.

namespace distbench {

/// A file that can be made again need not wait for the disk.
enum class Flush { no, yes };

/// Writes `draft`, by default beside `path`, and renames it. So `path` is whole, old or new, at all
/// times.
void replace_file(const std::filesystem::path& path, std::span<const char> bytes, Flush flush,
                  std::filesystem::path draft = {});

/// Like replace_file(), but returns false and changes nothing if `path` exists. Of several that
/// try at once, one succeeds.
bool create_file(const std::filesystem::path& path, std::span<const char> bytes,
                 const std::filesystem::path& draft);

/// Waits until a file's content, or a folder's entries, are on the disk.
void flush_to_disk(const std::filesystem::path& path);

/// Writes and removes a small file in `folder`. Permissions do not show a full disk or a quota.
void try_writing_in(const std::filesystem::path& folder);

/// The folder that holds `file`, which is "." for a bare name.
std::filesystem::path folder_of(const std::filesystem::path& file);

/// Twelve random hexadecimal digits.
std::string unique_suffix();

}  // namespace distbench
