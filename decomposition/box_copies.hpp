#pragma once

#include <vector>

#include "decomposition/field.hpp"
#include "device/memory.hpp"

namespace distbench {

/// One end of a copy: a box's first value, and its strides in values.
struct CopyEnd {
  std::byte* first = nullptr;
  Index stride_y = 0;
  Index stride_z = 0;

  static CopyEnd in_field(const AnyField& field, const Box& box);
  static CopyEnd packed_at(std::byte* first, const Box& box);
};

struct BoxCopy {
  CopyEnd from;
  CopyEnd to;
  /// Only its extents matter.
  Box box;
  int value_bytes = 0;
  BoxReflection reflection;
};

/// Any number of copies, made by one launch.
class BoxCopies {
 public:
  enum class Role { pack, unpack, transpose };

  BoxCopies(const device::Stream& stream, Role role, const std::vector<BoxCopy>& copies);

  void launch(const device::Stream& stream) const;

 private:
  Role role_;
  Index count_ = 0;
  Index values_ = 0;
  Index bytes_ = 0;
  device::Buffer tiles_;
};

}  // namespace distbench
