#pragma once

#include "decomposition/transport.hpp"

namespace distbench {

/// Collective.
std::unique_ptr<Transport> make_nccl_transport(const Communicator& ranks, std::int64_t chunk_bytes);

}  // namespace distbench
