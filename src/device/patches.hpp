#pragma once

#include <vector>

#include "device/view.hpp"

namespace distbench::device {

/// Boxes that one launch covers, for a grid whose other cells need no work.
struct Patches {
  /// None is empty.
  std::vector<Box> boxes;
  /// How many of their cells count in a roofline.
  Index cells = 0;
};

}  // namespace distbench::device
