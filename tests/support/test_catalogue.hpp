#pragma once

#include "cases/catalogue.hpp"

namespace distbench::test {

/// The built-in catalogue, and:
///  - the case "faulty", which is diffusion with `fault`, a `halo` that it claims to need, and no
///    splitting in z if `flat` is yes;
///  - transports that deliver nothing ("dead"), a rank's own messages ("echo"), the first
///    exchange alone ("once"), or one wrong bit after the first exchange ("bit-flip"), or that
///    are late to rank 2 ("slow").
const Catalogue& test_catalogue();

}  // namespace distbench::test
