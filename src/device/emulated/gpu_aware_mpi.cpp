// Makes any MPI take emulated device memory in the calls that a transport uses, by way of its
// profiling interface. Like a real GPU-aware MPI, it waits for no stream.

#include <mpi.h>

#include <algorithm>
#include <cstring>
#include <list>
#include <vector>

#include "device/emulated/device_memory.hpp"

namespace distbench::device::emulated {
namespace {

/// A message in flight. It is known by where its request lies, since handles need not differ.
struct StagedMessage {
  const MPI_Request* request;
  std::vector<std::byte> bytes;
  /// Null for a send.
  void* destination;
};

std::list<StagedMessage>& staged_messages() {
  static std::list<StagedMessage> messages;
  return messages;
}

std::vector<std::byte>& stage(const MPI_Request* request, int count, void* destination) {
  staged_messages().push_back({request, std::vector<std::byte>(count), destination});
  return staged_messages().back().bytes;
}

void deliver(const MPI_Request* first, int count) {
  if (staged_messages().empty()) return;
  const DeviceAccess access;
  staged_messages().remove_if([&](const StagedMessage& message) {
    const std::less before;
    if (before(message.request, first) || !before(message.request, first + count)) return false;
    if (message.destination != nullptr) {
      std::memcpy(message.destination, message.bytes.data(), message.bytes.size());
    }
    return true;
  });
}

}  // namespace
}  // namespace distbench::device::emulated

// NOLINTBEGIN(readability-identifier-naming): the names are MPI's.

int MPI_Isend(const void* buffer, int count, MPI_Datatype type, int peer, int tag, MPI_Comm ranks,
              MPI_Request* request) {
  using namespace distbench::device::emulated;
  if (is_device_memory(buffer)) {
    if (type != MPI_BYTE || !stays_in_bounds(buffer, count)) return MPI_ERR_BUFFER;
    const DeviceAccess access;
    buffer = std::memcpy(stage(request, count, nullptr).data(), buffer, count);
  }
  return PMPI_Isend(buffer, count, type, peer, tag, ranks, request);
}

int MPI_Irecv(void* buffer, int count, MPI_Datatype type, int peer, int tag, MPI_Comm ranks,
              MPI_Request* request) {
  using namespace distbench::device::emulated;
  if (is_device_memory(buffer)) {
    if (type != MPI_BYTE || !stays_in_bounds(buffer, count)) return MPI_ERR_BUFFER;
    // From now on the message may arrive, so work that still needs the last one must go wrong.
    const DeviceAccess access;
    std::memset(buffer, 0xff, count);
    buffer = stage(request, count, buffer).data();
  }
  return PMPI_Irecv(buffer, count, type, peer, tag, ranks, request);
}

int MPI_Waitall(int count, MPI_Request* requests, MPI_Status* statuses) {
  const int code = PMPI_Waitall(count, requests, statuses);
  distbench::device::emulated::deliver(requests, count);
  return code;
}

// NOLINTEND(readability-identifier-naming)
