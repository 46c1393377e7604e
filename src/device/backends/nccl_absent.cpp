// For builds with no NCCL. The plan refuses the transport, so no group is ever made.

#include <stdexcept>

#include "device/nccl_group.hpp"

namespace distbench::device {
namespace {

[[noreturn]] void refuse() { throw std::logic_error("this build has no NCCL"); }

}  // namespace

std::string nccl_description() { return {}; }

std::string NcclGroup::make_token() { refuse(); }

NcclGroup::NcclGroup(const std::string& /*token*/, int /*rank*/, int /*size*/) { refuse(); }

void NcclGroup::exchange(const Stream& /*stream*/, std::span<const Transfer> /*sends*/,
                         std::span<const Transfer> /*receives*/) const {
  refuse();
}

}  // namespace distbench::device
