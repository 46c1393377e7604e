#pragma once

#include <map>
#include <set>

#include "analysis/history/origin.hpp"
#include "analysis/importers/importers.hpp"

namespace distbench {

/// Finds where each run is from, asking git once for each commit. Results know what they were built
/// from, where HEAD and CI's variables only suppose it.
class RunOrigins {
 public:
  explicit RunOrigins(OriginFlags flags) : flags_(std::move(flags)) {}

  /// Throws InputError.
  const Origin& of(const ImportedRun& imported);

  /// On each run whose results disagree with what was supposed.
  [[nodiscard]] const std::set<std::string>& notes() const { return notes_; }

 private:
  const Origin& at(const std::string& commit);

  OriginFlags flags_;
  std::map<std::string, Origin> found_;
  std::map<std::string, bool> is_ours_;
  std::set<std::string> notes_;
};

}  // namespace distbench
