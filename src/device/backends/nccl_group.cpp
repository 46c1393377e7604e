#include "device/nccl_group.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "device/backends/gpu_api.hpp"
#include "device/runtime.hpp"

#if defined(DISTBENCH_EMULATED)
#include "device/emulated/nccl.hpp"
#elif defined(DISTBENCH_GPU_CUDA)
#include <nccl.h>
#else
#include <rccl/rccl.h>
#endif

namespace distbench::device {
namespace {

void check_nccl(ncclResult_t result, const char* call) {
  if (result == ncclSuccess) return;
  throw std::runtime_error(
      fmt::format("{} failed: {}; NCCL_DEBUG=WARN says more", call, ncclGetErrorString(result)));
}

}  // namespace

std::string nccl_description() {
  const char* library = gpu_platform() == "cuda" ? "NCCL" : "RCCL";
  int version = 0;
  check_nccl(ncclGetVersion(&version), "ncclGetVersion");
  return fmt::format("{} {}.{}.{}", is_emulated() ? "emulated NCCL" : library, version / 10000,
                     version / 100 % 100, version % 100);
}

std::string NcclGroup::make_token() {
  ncclUniqueId id;
  check_nccl(ncclGetUniqueId(&id), "ncclGetUniqueId");
  return {id.internal, sizeof(id.internal)};
}

NcclGroup::NcclGroup(const std::string& token, int rank, int size) {
  ncclUniqueId id{};
  token.copy(id.internal, sizeof(id.internal));
  ncclComm_t group = nullptr;
  check_nccl(ncclCommInitRank(&group, size, id, rank), "ncclCommInitRank");
  native_.reset(group, [](ncclComm_t owned) { static_cast<void>(ncclCommDestroy(owned)); });
}

void NcclGroup::exchange(const Stream& stream, std::span<const Transfer> sends,
                         std::span<const Transfer> receives) const {
  auto* group = static_cast<ncclComm_t>(native_.get());
  check_nccl(ncclGroupStart(), "ncclGroupStart");
  ncclResult_t queued = ncclSuccess;
  for (const auto& [peer, data, bytes] : sends) {
    if (queued != ncclSuccess) break;
    queued = ncclSend(data, bytes, ncclChar, peer, group, gpu::native(stream));
  }
  for (const auto& [peer, data, bytes] : receives) {
    if (queued != ncclSuccess) break;
    queued = ncclRecv(data, bytes, ncclChar, peer, group, gpu::native(stream));
  }
  // Closed even after an error, or the next point's calls would join this group.
  const ncclResult_t closed = ncclGroupEnd();
  check_nccl(queued, "ncclSend or ncclRecv");
  check_nccl(closed, "ncclGroupEnd");
}

}  // namespace distbench::device
