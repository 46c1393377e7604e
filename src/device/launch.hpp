#pragma once

// The launch patterns. A source that includes this goes under KERNELS in its CMakeLists.txt.
//
// A kernel is a trivially copyable functor with a `static constexpr const char* label`. One that
// runs in a step also has `CellCost cost() const`, for its roofline. One that serves messages,
// or whose cells stay in a cache, sets `is_overhead`, and is no part of the bytes that a step must
// move.

#include <span>
#include <type_traits>

#include "device/memory.hpp"
#include "device/patches.hpp"
#include "device/patterns/column_kernels.hpp"
#include "device/patterns/iteration_kernels.hpp"
#include "device/patterns/periodic_kernels.hpp"
#include "device/patterns/reduce_kernels.hpp"

#if defined(DISTBENCH_KOKKOS)
#include "device/backends/launch_kokkos.hpp"
#elif defined(DISTBENCH_SIMGRID)
#include "device/backends/launch_simgrid.hpp"
#else
#include "device/backends/launch_native.hpp"
#endif

namespace distbench::device {

#if defined(DISTBENCH_GPU_THREADS)
// A GPU takes a launch for each box.
namespace backend {

template <class Kernel>
void for_each_cell(const Stream& stream, std::span<const Box> boxes, const Kernel& kernel) {
  for (const Box& box : boxes) backend::for_each_cell(stream, box, kernel);
}

template <class Kernel>
void flux_divergence(const Stream& stream, std::span<const Box> boxes, const Kernel& kernel) {
  for (const Box& box : boxes) backend::flux_divergence(stream, box, kernel);
}

template <class Kernel>
void for_each_column(const Stream& stream, std::span<const Box> boxes, const Kernel& kernel) {
  for (const Box& box : boxes) {
    const Columns<Kernel> columns{kernel, box};
    backend::for_each_team(stream, columns.teams(), columns);
  }
}

template <class Kernel>
void for_each_team(const Stream& stream, Index teams, Index /*cells*/, const Kernel& kernel) {
  backend::for_each_team(stream, teams, kernel);
}

}  // namespace backend
#endif

template <class Kernel, class Launch>
void observed(const Stream& stream, const Kernel& kernel, Index cells, Launch launch) {
  static_assert(std::is_trivially_copyable_v<Kernel>);
  LaunchObserver* observer = stream.observer();
  if (observer != nullptr) {
    CellCost cost;
    if constexpr (requires { kernel.cost(); }) cost = kernel.cost();
    constexpr bool is_overhead = requires { requires Kernel::is_overhead; };
    observer->before_launch(stream, {Kernel::label, cells, cost, 1, is_overhead});
  }
  launch();
#if defined(DISTBENCH_SIMGRID)
  backend::charge_for(kernel, cells);
#endif
  if (observer != nullptr) observer->after_launch(stream);
}

/// Calls kernel(i, j, k) for each cell, in any order.
template <class Kernel>
void for_each_cell(const Stream& stream, const Box& box, const Kernel& kernel) {
  if (box.empty()) return;
  observed(stream, kernel, box.cells(),
           [&] { backend::for_each_cell(stream, std::span(&box, 1), kernel); });
}

/// Gives each cell the net outflow through its faces, computing each face about once.
/// flux_kernels.hpp says what the kernel provides.
template <class Kernel>
void flux_divergence(const Stream& stream, const Box& box, const Kernel& kernel) {
  if (box.empty()) return;
  observed(stream, kernel, box.cells(),
           [&] { backend::flux_divergence(stream, std::span(&box, 1), kernel); });
}

/// Calls kernel(team, member) for each of the team_size members of each team. The teams
/// cover `cells` between them.
template <class Kernel>
void for_each_team(const Stream& stream, Index teams, Index cells, const Kernel& kernel) {
  if (teams == 0) return;
  observed(stream, kernel, cells, [&] { backend::for_each_team(stream, teams, cells, kernel); });
}

template <class Kernel>
void for_each_cell(const Stream& stream, const Patches& patches, const Kernel& kernel) {
  if (patches.boxes.empty()) return;
  observed(stream, kernel, patches.cells,
           [&] { backend::for_each_cell(stream, patches.boxes, kernel); });
}

template <class Kernel>
void flux_divergence(const Stream& stream, const Patches& patches, const Kernel& kernel) {
  if (patches.boxes.empty()) return;
  observed(stream, kernel, patches.cells,
           [&] { backend::flux_divergence(stream, patches.boxes, kernel); });
}

/// Works down each column from level 0, and perhaps back up. column_kernels.hpp says how.
template <class Kernel>
void for_each_column(const Stream& stream, const Patches& patches, const Kernel& kernel) {
  if (patches.boxes.empty()) return;
  observed(stream, kernel, patches.cells,
           [&] { backend::for_each_column(stream, patches.boxes, kernel); });
}

/// The box must start at level 0.
template <class Kernel>
void for_each_column(const Stream& stream, const Box& box, const Kernel& kernel) {
  if (box.empty()) return;
  observed(stream, kernel, box.cells(),
           [&] { backend::for_each_column(stream, std::span(&box, 1), kernel); });
}

/// Repeats each cell's work for as long as that cell needs. iteration_kernels.hpp says how.
template <class Kernel>
void iterate_cells(const Stream& stream, const Box& box, const Kernel& kernel) {
  for_each_cell(stream, box, Iterating<Kernel>{kernel});
}

/// Folds kernel(i, j, k) over the cells with Kernel::combine, from a value-initialised
/// Kernel::Value, in an order that depends on the box alone. It allocates, and waits for the
/// result, so it belongs outside the step. The stream counts the cells that it visits.
template <class Kernel>
typename Kernel::Value reduce_cells(const Stream& stream, const Box& box, const Kernel& kernel) {
  using Value = typename Kernel::Value;
  Value total{};
  if (box.empty()) return total;
  const Index teams = smaller<Index>(512, box.extent(1) * box.extent(2));
  // From zero, or what an earlier reduction left in this memory could pass for this one's.
  const Buffer partials =
      upload(stream, Kernel::label, std::vector<Partial<Value>>(teams * team_size));
  for_each_team(stream, teams, box.cells(),
                ReduceRows<Kernel>{{box, teams, partials.data()}, kernel});
  stream.counts().cells_to_reduce += box.cells();
  for (const auto& partial : download(stream, partials.data<Partial<Value>>(), teams * team_size)) {
    total = Kernel::combine(total, partial.value);
    stream.counts().cells_reduced += partial.cells;
  }
  return total;
}

}  // namespace distbench::device
