#pragma once

// The part of NCCL that distbench uses. A group of transfers is one task on its stream.

#include "device/emulated/cuda_runtime.hpp"

namespace distbench::device::emulated {
struct NcclRanks;
}

// NOLINTBEGIN(readability-identifier-naming): the names are NCCL's.

enum ncclResult_t { ncclSuccess, ncclInvalidUsage };
enum ncclDataType_t { ncclChar };
using ncclComm_t = distbench::device::emulated::NcclRanks*;

struct ncclUniqueId {
  char internal[128];
};

const char* ncclGetErrorString(ncclResult_t result);
ncclResult_t ncclGetVersion(int* version);
ncclResult_t ncclGetUniqueId(ncclUniqueId* id);
ncclResult_t ncclCommInitRank(ncclComm_t* group, int size, ncclUniqueId id, int rank);
ncclResult_t ncclCommDestroy(ncclComm_t group);
ncclResult_t ncclGroupStart();
ncclResult_t ncclGroupEnd();
ncclResult_t ncclSend(const void* data, std::size_t count, ncclDataType_t type, int peer,
                      ncclComm_t group, cudaStream_t stream);
ncclResult_t ncclRecv(void* data, std::size_t count, ncclDataType_t type, int peer,
                      ncclComm_t group, cudaStream_t stream);

// NOLINTEND(readability-identifier-naming)
