#include "decomposition/transpose.hpp"

#include "decomposition/field_checks.hpp"
#include "timing/recorder.hpp"

namespace distbench {
namespace {

CopyEnd end_in(const GridPart& part, const Box& box) {
  CopyEnd end = part.memory;
  const Cell& first = part.box.begin;
  end.first += (box.begin.x - first.x + (box.begin.y - first.y) * end.stride_y +
                (box.begin.z - first.z) * end.stride_z) *
               part.value_bytes;
  return end;
}

/// A copy moves at most 8 bytes at a time, so a longer value goes as several.
BoxCopy in_words(BoxCopy copy) {
  const int words = larger(copy.value_bytes / 8, 1);
  for (Index* count : {&copy.from.stride_y, &copy.from.stride_z, &copy.to.stride_y,
                       &copy.to.stride_z, &copy.box.begin.x, &copy.box.end.x}) {
    *count *= words;
  }
  copy.value_bytes /= words;
  return copy;
}

std::vector<BoxCopy> box_copies(const std::vector<PackedBox>& boxes, const GridPart& part,
                                const device::Buffer& buffer, bool packs) {
  std::vector<BoxCopy> copies;
  for (const PackedBox& packed : boxes) {
    BoxCopy copy{end_in(part, packed.box),
                 CopyEnd::packed_at(buffer.data() + packed.buffer_offset, packed.box), packed.box,
                 part.value_bytes};
    if (!packs) std::swap(copy.from, copy.to);
    copies.push_back(in_words(copy));
  }
  return copies;
}

std::vector<BoxCopy> kept_copies(const Box& kept, const GridPart& from, const GridPart& to) {
  if (kept.empty()) return {};
  return {in_words({end_in(from, kept), end_in(to, kept), kept, from.value_bytes})};
}

}  // namespace

Transpose::Transpose(Domain& domain, const TransposePlan& plan, const GridPart& from,
                     const GridPart& to, const device::Buffer& outgoing,
                     const device::Buffer& incoming)
    : domain_(domain),
      whole_(domain.recorder().region(region_name::transpose)),
      packing_(domain.recorder().region("step/transpose/pack")),
      waiting_(domain.recorder().region("step/transpose/wait")),
      unpacking_(domain.recorder().region("step/transpose/unpack")),
      buffers_{plan.messages, outgoing.first(plan.outgoing_bytes),
               incoming.first(plan.incoming_bytes)},
      pack_(domain.stream(), BoxCopies::Role::transpose,
            box_copies(plan.outgoing, from, outgoing, true)),
      keep_(domain.stream(), BoxCopies::Role::transpose, kept_copies(plan.kept, from, to)),
      unpack_(domain.stream(), BoxCopies::Role::transpose,
              box_copies(plan.incoming, to, incoming, false)),
      channel_(domain.transport().open(buffers_)),
      route_(domain.add_route(region_name::transpose, buffers_)) {}

void Transpose::run() {
  ++route_.runs;
  const device::Stream& stream = domain_.stream();
  const device::Stream& messages = domain_.halo_stream();
  const bool has_messages = !buffers_.messages.empty();
  const bool overlaps = domain_.options().overlap;
  if (domain_.poisons_halos()) fill_with_nan(stream, buffers_.incoming);
  Recorder& recorder = domain_.recorder();
  const Recorder::Scope whole(recorder, whole_);
  {
    const Recorder::Scope scope(recorder, packing_);
    pack_.launch(stream);
    if (!overlaps) keep_.launch(stream);
    if (has_messages) {
      messages.follow(stream, handover_);
      channel_->begin(messages);
    }
    if (overlaps) keep_.launch(stream);
  }
  {
    const Recorder::Scope scope(recorder, waiting_, has_messages);
    if (has_messages) {
      channel_->finish(messages);
      stream.follow(messages, handover_);
    }
  }
  const Recorder::Scope scope(recorder, unpacking_, has_messages);
  unpack_.launch(stream);
}

}  // namespace distbench
