#pragma once

#include "cases/catalogue.hpp"

namespace distbench {

/// The whole `distbench` command, over these cases and transports. Returns its exit status.
int run_command(int argc, char** argv, const Catalogue& catalogue);

}  // namespace distbench
