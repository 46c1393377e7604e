#pragma once

#include "decomposition/transport.hpp"

namespace distbench {

/// Where the messages are when MPI sees them.
enum class MpiPath {
  /// In a CPU's own buffers.
  host,
  /// In pinned copies of a GPU's buffers.
  staged,
  /// In a GPU's own buffers.
  device
};

/// `chunk_bytes` must fit an int.
std::unique_ptr<Transport> make_mpi_transport(const Communicator& ranks, MpiPath path,
                                              std::int64_t chunk_bytes);

}  // namespace distbench
