#pragma once

// How a rank's cells are divided, so that some are computed while its messages travel.

#include <exception>
#include <vector>

#include "decomposition/transport.hpp"
#include "device/view.hpp"

namespace distbench {

class Recorder;

/// What a CPU takes until an exchange has been timed.
inline constexpr double usual_split_share = 0.125;

/// The part of the interior that is worth computing while the messages travel. If it does not have
/// whole rows, it is `split_share` of the planes, or in 2-D of the rows, and at least one.
Box early_part(Box interior, const Box& whole, double split_share);

/// The share that lasts as long as the messages, if the whole box takes `compute_seconds`. On a
/// CPU, coming back for the ends of a row adds some 40% to its cost, so no more rows are split.
double split_share_for(const Box& interior, const Box& whole, double message_seconds,
                       double compute_seconds);

/// Boxes that cover the cells of `whole` outside `interior`, once each.
std::vector<Box> shell_around(const Box& interior, const Box& whole);

/// Lets a channel make progress between the tiles of a CPU's launches, since MPI makes none by
/// itself. The recorder defers that time.
class ChannelPoller final : public device::Poller {
 public:
  ChannelPoller(Channel& channel, const device::Stream& stream, Recorder& recorder)
      : channel_(channel), stream_(stream), recorder_(recorder) {}

  /// It stops by itself when the channel needs no more.
  void start() { stream_.set_poller(this); }
  /// Throws what the channel threw.
  void finish();

 private:
  void poll() noexcept override;

  Channel& channel_;
  const device::Stream& stream_;
  Recorder& recorder_;
  std::exception_ptr failure_;
};

}  // namespace distbench
