#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "device/stream.hpp"

namespace distbench::device {

/// "NCCL 2.28.3" or "RCCL 2.18.6", or "" if this build has neither.
std::string nccl_description();

/// Ranks that exchange device memory through NCCL, or RCCL under HIP. Each has a GPU of its own.
class NcclGroup {
 public:
  struct Transfer {
    int peer = 0;
    std::byte* data = nullptr;
    std::int64_t bytes = 0;
  };

  /// One rank makes this, and hands it to all.
  static std::string make_token();

  /// Collective.
  NcclGroup(const std::string& token, int rank, int size);

  /// Queues all of the transfers as one operation.
  void exchange(const Stream& stream, std::span<const Transfer> sends,
                std::span<const Transfer> receives) const;

 private:
  std::shared_ptr<void> native_;
};

}  // namespace distbench::device
