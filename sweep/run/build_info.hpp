#pragma once

namespace distbench {

struct BuildInfo {
  const char* version;
  /// Ends in "-dirty" if the tree had changes. Empty outside git.
  const char* commit;
  const char* compiler;
  const char* flags;
  const char* build_type;
  /// Unoptimised, or with a sanitizer.
  bool debug;
};

BuildInfo build_info();

}  // namespace distbench
