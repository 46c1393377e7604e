#include "decomposition/halo_exchange.hpp"

#include <utility>

#include "decomposition/domain.hpp"
#include "decomposition/field_checks.hpp"
#include "device/runtime.hpp"
#include "host/platform.hpp"
#include "timing/recorder.hpp"

namespace distbench {
HaloExchange::HaloExchange(Domain& domain, std::vector<AnyField> fields, Reach reach)
    : domain_(domain),
      recorder_(domain.recorder()),
      regions_{recorder_.region(region_name::compute), recorder_.region(region_name::halo),
               recorder_.region("step/halo/pack"), recorder_.region("step/halo/wait"),
               recorder_.region("step/halo/unpack")},
      fields_(std::move(fields)),
      reach_(reach),
      plan_(plan_halos(domain.partition(), domain.ranks().rank(), layouts_of(fields_), reach,
                       domain.options().self_messages)),
      buffers_{plan_.messages,
               {"outgoing halos", plan_.outgoing_bytes},
               {"incoming halos", plan_.incoming_bytes}},
      pack_(domain.stream(), BoxCopies::Role::pack, pack_copies()),
      unpack_(domain.stream(), BoxCopies::Role::unpack, unpack_copies()),
      channel_(domain.transport().open(buffers_)),
      poller_(*channel_, domain.stream(), recorder_),
      route_(domain.add_route(region_name::halo, buffers_)) {
  divide_cells(device::is_gpu() ? 1 : usual_split_share);
}

void HaloExchange::divide_cells(double split_share) {
  if (domain_.options().overlap) early_ = early_part(plan_.interior, domain_.cells(), split_share);
  late_ = shell_around(early_, domain_.cells());
}

void HaloExchange::fit_to_messages(double message_seconds) {
  if (!split_compute_seconds_) return;
  divide_cells(
      split_share_for(plan_.interior, domain_.cells(), message_seconds, *split_compute_seconds_));
}

std::vector<BoxCopy> HaloExchange::pack_copies() const {
  std::vector<BoxCopy> copies;
  copies.reserve(plan_.outgoing.size() + plan_.wraps.size());
  for (const auto& [field, box, value_bytes, reflection, offset] : plan_.outgoing) {
    copies.push_back({CopyEnd::in_field(fields_[field], box),
                      CopyEnd::packed_at(buffers_.outgoing.data() + offset, box), box, value_bytes,
                      reflection});
  }
  for (const auto& [field, from, to, reflection] : plan_.wraps) {
    copies.push_back({CopyEnd::in_field(fields_[field], from),
                      CopyEnd::in_field(fields_[field], to), from,
                      fields_[field].layout.value_bytes, reflection});
  }
  return copies;
}

std::vector<BoxCopy> HaloExchange::unpack_copies() const {
  std::vector<BoxCopy> copies;
  copies.reserve(plan_.incoming.size());
  for (const PackedBox& packed : plan_.incoming) {
    copies.push_back(
        {CopyEnd::packed_at(buffers_.incoming.data() + packed.buffer_offset, packed.box),
         CopyEnd::in_field(fields_[packed.field], packed.box), packed.box, packed.value_bytes});
  }
  return copies;
}

void HaloExchange::poison() const {
  for (const PackedBox& packed : plan_.incoming) {
    fill_with_nan(domain_.stream(), fields_[packed.field], packed.box);
  }
  for (const Wrap& wrap : plan_.wraps)
    fill_with_nan(domain_.stream(), fields_[wrap.field], wrap.to);
  // Or a channel that never writes here would leave the last exchange's plausible values.
  fill_with_nan(domain_.stream(), buffers_.incoming);
}

void HaloExchange::begin() {
  ++route_.runs;
  if (domain_.poisons_halos()) poison();
  const bool copies = !plan_.messages.empty() || !plan_.wraps.empty();
  const Recorder::Scope halo(recorder_, regions_.halo, copies);
  {
    const Recorder::Scope pack(recorder_, regions_.pack, copies);
    // On the main stream, because the interior needs the wraps.
    pack_.launch(domain_.stream());
  }
  if (plan_.messages.empty()) return;
  const Recorder::Scope wait(recorder_, regions_.wait);
  domain_.halo_stream().follow(domain_.stream(), handover_);
  channel_->begin(domain_.halo_stream());
  // Simulated messages travel by themselves, and SimGrid charges 100 µs for each poll.
  const bool needs_polls = !device::is_gpu() && !platform().is_simulated();
  if (domain_.options().overlap && needs_polls) poller_.start();
}

void HaloExchange::run_beside(const std::function<void(const Box&)>& compute) {
  if (!early_.empty() && early_.extent(0) < domain_.cells().extent(0) && !device::is_gpu()) {
    split_compute_seconds_ = 0;
  }
  begin();
  if (!early_.empty()) compute_on({&early_, 1}, compute);
  finish();
  if (!late_.empty()) compute_on(late_, compute);
}

void HaloExchange::compute_on(std::span<const Box> boxes,
                              const std::function<void(const Box&)>& compute) {
  const Recorder::Scope scope(recorder_, regions_.compute);
  const double began = split_compute_seconds_ ? platform().seconds() : 0;
  for (const Box& box : boxes) compute(box);
  if (split_compute_seconds_) *split_compute_seconds_ += platform().seconds() - began;
}

void HaloExchange::finish() {
  // Regions are timed on the main stream, so they show only what the interior does not hide.
  const bool has_messages = !plan_.messages.empty();
  const Recorder::Scope halo(recorder_, regions_.halo, has_messages);
  {
    const Recorder::Scope wait(recorder_, regions_.wait, has_messages);
    if (has_messages) {
      poller_.finish();
      channel_->finish(domain_.halo_stream());
      domain_.stream().follow(domain_.halo_stream(), handover_);
    }
  }
  const Recorder::Scope unpack(recorder_, regions_.unpack, has_messages);
  if (has_messages) {
    unpack_.launch(domain_.halo_stream());
    domain_.stream().follow(domain_.halo_stream(), handover_);
  }
}

}  // namespace distbench
