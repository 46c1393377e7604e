#pragma once

#include "decomposition/domain.hpp"
#include "decomposition/transpose_plan.hpp"

namespace distbench {

/// A rank's box of a grid, and where its values lie on the device.
struct GridPart {
  /// In global indices.
  Box box;
  /// Of the box's first cell.
  CopyEnd memory;
  /// 4, 8 or 16.
  int value_bytes = 0;
};

/// Moves a grid from one distribution to another, with one message for each peer.
class Transpose {
 public:
  /// The parts must not share memory. Transposes may share their two message buffers.
  Transpose(Domain& domain, const TransposePlan& plan, const GridPart& from, const GridPart& to,
            const device::Buffer& outgoing, const device::Buffer& incoming);

  /// Collective.
  void run();

 private:
  Domain& domain_;
  RegionNode& whole_;
  RegionNode& packing_;
  RegionNode& waiting_;
  RegionNode& unpacking_;
  MessageBuffers buffers_;
  BoxCopies pack_;
  BoxCopies keep_;
  BoxCopies unpack_;
  std::unique_ptr<Channel> channel_;
  Route& route_;
  device::Event handover_{device::Event::Use::ordering};
};

}  // namespace distbench
