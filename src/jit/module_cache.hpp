#pragma once

#include <filesystem>

#include "jit/module.hpp"

namespace distbench::jit {

/// A folder with a file for each key. Any number of processes may share it, with no locks. It only
/// ever adds an entry, or replaces one whole.
class ModuleCache {
 public:
  explicit ModuleCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Nothing, if the entry is missing, unreadable or damaged.
  [[nodiscard]] std::optional<Binary> find(const std::string& key) const;
  /// Throws std::system_error.
  void store(const std::string& key, const Binary& binary) const;

 private:
  [[nodiscard]] std::filesystem::path file_for(const std::string& key) const;

  std::filesystem::path folder_;
};

}  // namespace distbench::jit
