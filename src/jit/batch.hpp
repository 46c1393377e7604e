#pragma once

#include <filesystem>

#include "jit/compiler.hpp"

namespace distbench::jit {

struct BatchOptions {
  /// --Ofast-compile's level: "off", "min", "mid" or "max".
  std::string fast = "off";
  bool precompiled_headers = false;
  int threads = 1;
  /// With none, no cache is read or written.
  std::optional<std::filesystem::path> cache_folder;
};

struct Batch {
  /// In the order asked for.
  std::vector<Module> modules;
  /// Why the cache could not be written, if it could not.
  std::string cache_trouble;
};

/// Takes each module from the cache, or compiles it. Throws CompileError for the first that fails.
Batch build_modules(const std::vector<ModuleRequest>& requests, const Headers& headers,
                    const BatchOptions& options, const Compiler& compiler);

}  // namespace distbench::jit
