#pragma once

// The launch patterns on a CPU's threads, under Kokkos or SimGrid. Include launch.hpp instead.

#include <span>
#include <thread>

#include "device/denormals.hpp"
#include "device/patterns/column_kernels.hpp"
#include "device/patterns/cpu_flux_tile.hpp"
#include "device/stream.hpp"
#include "device/thread_share.hpp"

namespace distbench::device::backend {

/// Calls work(share) once for each host thread. The back end defines it.
template <class Kernel, class Work>
void run_shares(const Stream& stream, const Work& work);

/// One thread's part in a launch. Only the thread that launched it may poll.
struct HostThread {
  ThreadShare share;
  const Stream* polled;

  void has_computed(Index cells) const {
    if (polled != nullptr && polled->poller() != nullptr) polled->poller()->after_cells(cells);
  }

  /// Calls work(item) for items that hold about `cells` between them.
  template <class Work>
  void run(Index first, Index last, Index cells, const Work& work) const {
    const Index cells_in_each = cells / larger<Index>(last - first, 1);
    for (Index item = first; item < last; ++item) {
      work(item);
      has_computed(cells_in_each);
    }
  }
};

template <class Kernel, class Work>
void on_each_thread(const Stream& stream, const Work& work) {
  const std::thread::id caller = std::this_thread::get_id();
  run_shares<Kernel>(stream, [&](const ThreadShare& share) {
    const FlushDenormals flush;
    work(HostThread{share, std::this_thread::get_id() == caller ? &stream : nullptr});
  });
}

/// All of the boxes are one launch, in which each thread takes about as many cells, and tiles them
/// as a rank would.
template <class Kernel, class Work>
void on_each_part(const Stream& stream, std::span<const Box> boxes, Cut cut, const Work& work) {
  Index cells = 0;
  for (const Box& box : boxes) cells += box.cells();
  on_each_thread<Kernel>(stream, [&](const HostThread& thread) {
    Index cells_before = 0;
    for (const Box& box : boxes) {
      const Box part = thread.share.part_of(box, cut, cells_before, cells);
      if (!part.empty()) work(thread, part);
      cells_before += box.cells();
    }
  });
}

template <class Kernel>
void for_each_cell(const Stream& stream, std::span<const Box> boxes, const Kernel& kernel) {
  on_each_part<Kernel>(stream, boxes, Cut::any, [&](const HostThread& thread, const Box& part) {
    const cpu::PerCell<Kernel> slabs{kernel, {part, cpu::planes_together<Kernel>}};
    thread.run(0, slabs.tiling.items(), part.cells(), slabs);
  });
}

template <class Kernel>
void flux_divergence(const Stream& stream, std::span<const Box> boxes, const Kernel& kernel) {
  on_each_part<Kernel>(stream, boxes, Cut::any, [&](const HostThread& thread, const Box& part) {
    const cpu::PerFace<Kernel> tiles{kernel, cpu::FluxTiling{part}};
    for (Index tile = 0; tile < tiles.tiling.tiles(); ++tile) {
      // A tile may be a rank's whole interior.
      tiles(tile, [&](Index cells) { thread.has_computed(cells); });
    }
  });
}

template <class Kernel>
void for_each_column(const Stream& stream, std::span<const Box> boxes, const Kernel& kernel) {
  on_each_part<Kernel>(stream, boxes, Cut::rows, [&](const HostThread& thread, const Box& part) {
    const Columns<Kernel> columns{kernel, part};
    thread.run(0, columns.teams(), part.cells(), [&](Index team) { columns(team, 0); });
  });
}

template <class Kernel>
void for_each_team(const Stream& stream, Index teams, Index cells, const Kernel& kernel) {
  on_each_thread<Kernel>(stream, [&](const HostThread& thread) {
    const ThreadShare& share = thread.share;
    thread.run(share.begin_of(teams), share.end_of(teams), cells / share.threads,
               [&](Index team) { kernel(team, 0); });
  });
}

}  // namespace distbench::device::backend
