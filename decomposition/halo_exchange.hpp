#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "decomposition/box_copies.hpp"
#include "decomposition/halo_plan.hpp"
#include "decomposition/overlap.hpp"

namespace distbench {

class Domain;
class Recorder;
struct RegionNode;

/// Fills the halos of a fixed set of fields, with one message for each peer, one launch to pack
/// and one to unpack. Halos beyond a wall are left to the case. Domain::add_exchange() makes one.
class HaloExchange {
 public:
  HaloExchange(Domain& domain, std::vector<AnyField> fields, Reach reach);

  /// Until finish(), the fields must not be written, and only the interior may be computed.
  void begin();
  void finish();
  void run() {
    begin();
    finish();
  }

  /// Exchanges the halos, and calls compute(box) on boxes that cover the rank's cells once. With
  /// overlap on, the interior is computed while the messages travel.
  template <class Compute>
  void exchange_and_compute(Compute compute) {
    run_beside(std::ref(compute));
  }

  /// Whether this is a CPU that has computed the middles of some rows early, and their ends late.
  [[nodiscard]] bool has_split_rows() const { return split_compute_seconds_.has_value(); }
  /// If so, it splits from now on as many as last that long. Only this changes the boxes.
  void fit_to_messages(double message_seconds);

  [[nodiscard]] const MessageBuffers& buffers() const { return buffers_; }
  [[nodiscard]] const std::vector<AnyField>& fields() const { return fields_; }
  [[nodiscard]] Reach reach() const { return reach_; }
  [[nodiscard]] std::int64_t sent_bytes() const { return plan_.outgoing_bytes; }
  /// How often it has begun.
  [[nodiscard]] std::int64_t runs() const { return route_.runs; }

 private:
  struct Regions {
    RegionNode& compute;
    RegionNode& halo;
    RegionNode& pack;
    RegionNode& wait;
    RegionNode& unpack;
  };

  [[nodiscard]] std::vector<BoxCopy> pack_copies() const;
  [[nodiscard]] std::vector<BoxCopy> unpack_copies() const;
  void poison() const;
  void divide_cells(double split_share);
  void compute_on(std::span<const Box> boxes, const std::function<void(const Box&)>& compute);
  void run_beside(const std::function<void(const Box&)>& compute);

  Domain& domain_;
  Recorder& recorder_;
  Regions regions_;
  std::vector<AnyField> fields_;
  Reach reach_;
  HaloPlan plan_;
  MessageBuffers buffers_;
  BoxCopies pack_;
  BoxCopies unpack_;
  std::unique_ptr<Channel> channel_;
  ChannelPoller poller_;
  device::Event handover_{device::Event::Use::ordering};
  Box early_;
  std::vector<Box> late_;
  /// Of the last exchange_and_compute(), if it split rows.
  std::optional<double> split_compute_seconds_;
  Route& route_;
};

}  // namespace distbench
