#pragma once

#include "analysis/history/history.hpp"

namespace distbench {

/// Marks those of main's revisions that a force-push has taken off it. It asks git, if the current
/// folder is a full checkout of their repository, and otherwise goes by the parents that they
/// record.
void mark_force_pushed(std::span<Revision> main, const std::string& main_branch);

}  // namespace distbench
