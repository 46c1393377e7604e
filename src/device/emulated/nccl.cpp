// MPI_COMM_WORLD is the network, since distbench itself uses only copies of it. Its errors end the
// launch, so no code is checked.

#include "device/emulated/nccl.hpp"

#include <mpi.h>

#include <climits>

#include "device/emulated/device_memory.hpp"
#include "device/emulated/scheduler.hpp"

namespace distbench::device::emulated {

struct NcclRanks {
  MPI_Comm handle = MPI_COMM_NULL;
};

namespace {

/// What a unique id holds.
struct Rendezvous {
  int host_rank = 0;
  int tag = 0;
};

struct OpenGroup {
  Queue* stream = nullptr;
  std::vector<std::function<void(MPI_Request*)>> posts;
};

std::optional<OpenGroup> open_group;

int own_world_rank() {
  int rank = 0;
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

/// Each member's rank in the world. The rank that made the id hears from all, and tells all.
std::vector<int> meet(const Rendezvous& place, int size, int rank) {
  std::vector<int> members(size);
  if (own_world_rank() != place.host_rank) {
    PMPI_Sendrecv(&rank, 1, MPI_INT, place.host_rank, place.tag, members.data(), size, MPI_INT,
                  place.host_rank, place.tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return members;
  }
  members.at(rank) = place.host_rank;
  for (int heard = 1; heard < size; ++heard) {
    int guest = 0;
    MPI_Status status;
    PMPI_Recv(&guest, 1, MPI_INT, MPI_ANY_SOURCE, place.tag, MPI_COMM_WORLD, &status);
    members.at(guest) = status.MPI_SOURCE;
  }
  for (const int member : members) {
    if (member == place.host_rank) continue;
    PMPI_Send(members.data(), size, MPI_INT, member, place.tag, MPI_COMM_WORLD);
  }
  return members;
}

template <class Post, class Data>
ncclResult_t add_transfer(Post post, Data* data, std::size_t bytes, int peer, ncclComm_t group,
                          Queue* stream) {
  if (!open_group || (open_group->stream != nullptr && open_group->stream != stream) ||
      bytes > INT_MAX || !is_device_memory(data) || !stays_in_bounds(data, bytes)) {
    return ncclInvalidUsage;
  }
  open_group->stream = stream;
  open_group->posts.emplace_back([=](MPI_Request* request) {
    post(data, static_cast<int>(bytes), MPI_BYTE, peer, 0, group->handle, request);
  });
  return ncclSuccess;
}

}  // namespace
}  // namespace distbench::device::emulated

// NOLINTBEGIN(readability-identifier-naming): the names are NCCL's.

const char* ncclGetErrorString(ncclResult_t result) {
  return result == ncclSuccess ? "no error"
                               : "a transfer must be of device memory, in a group on one stream";
}

ncclResult_t ncclGetVersion(int* version) {
  // The first with ncclSend and ncclRecv, in the later form of its number.
  *version = 20700;
  return ncclSuccess;
}

ncclResult_t ncclGetUniqueId(ncclUniqueId* id) {
  using namespace distbench::device::emulated;
  // MPI promises no more tags than these.
  constexpr int tags = 32768;
  static int ids_made = 0;
  const Rendezvous place{own_world_rank(), ids_made++ % tags};
  *id = {};
  std::memcpy(id->internal, &place, sizeof place);
  return ncclSuccess;
}

ncclResult_t ncclCommInitRank(ncclComm_t* group, int size, ncclUniqueId id, int rank) {
  using namespace distbench::device::emulated;
  Rendezvous place;
  std::memcpy(static_cast<void*>(&place), id.internal, sizeof place);
  MPI_Group world = MPI_GROUP_NULL;
  MPI_Group members = MPI_GROUP_NULL;
  PMPI_Comm_group(MPI_COMM_WORLD, &world);
  PMPI_Group_incl(world, size, meet(place, size, rank).data(), &members);
  *group = new NcclRanks;
  PMPI_Comm_create_group(MPI_COMM_WORLD, members, place.tag, &(*group)->handle);
  PMPI_Group_free(&members);
  PMPI_Group_free(&world);
  return ncclSuccess;
}

ncclResult_t ncclCommDestroy(ncclComm_t group) {
  distbench::device::emulated::Queue::finish_all();
  PMPI_Comm_free(&group->handle);
  delete group;
  return ncclSuccess;
}

ncclResult_t ncclGroupStart() {
  using distbench::device::emulated::open_group;
  if (open_group) return ncclInvalidUsage;
  open_group.emplace();
  return ncclSuccess;
}

ncclResult_t ncclGroupEnd() {
  const auto group = std::exchange(distbench::device::emulated::open_group, {});
  if (!group) return ncclInvalidUsage;
  if (group->posts.empty()) return ncclSuccess;
  group->stream->push([posts = group->posts] {
    std::vector<MPI_Request> requests(posts.size());
    for (std::size_t place = 0; place < posts.size(); ++place) posts[place](&requests[place]);
    PMPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  });
  return ncclSuccess;
}

ncclResult_t ncclSend(const void* data, std::size_t count, ncclDataType_t /*type*/, int peer,
                      ncclComm_t group, cudaStream_t stream) {
  return distbench::device::emulated::add_transfer(PMPI_Isend, data, count, peer, group, stream);
}

ncclResult_t ncclRecv(void* data, std::size_t count, ncclDataType_t /*type*/, int peer,
                      ncclComm_t group, cudaStream_t stream) {
  return distbench::device::emulated::add_transfer(PMPI_Irecv, data, count, peer, group, stream);
}

// NOLINTEND(readability-identifier-naming)
