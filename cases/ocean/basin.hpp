#pragma once

#include <deque>

#include "cases/ocean/fields.hpp"
#include "cases/ocean/grid_kernels.hpp"
#include "device/patches.hpp"

namespace distbench::ocean {

/// One rank's part of the grid and the sea floor, on the device.
template <class Real>
class Basin {
 public:
  Basin(Domain& own_domain, const Setup& setup, const Fields<Real>& fields);

  /// What a launch on `box` must cover. The first call for a box allocates.
  const device::Patches& wet(const Box& box);
  const device::Patches& wet() { return wet(domain.cells()); }
  [[nodiscard]] Index wet_cells(const Box& box) const;

  /// Sets a field and its halos, from local indices.
  void fill(const Field<Real>& field,
            const std::function<double(Index i, Index j, Index k)>& value) const;

  // These take local indices, in the halos too.
  [[nodiscard]] Index levels(Index i, Index j) const;
  /// Those of a cell's lower face, as far as `reach` cells on either side of it are wet.
  [[nodiscard]] Index face_levels(int axis, Index i, Index j, Index reach = 1) const;
  /// A cell's centre, or with `east` as zero its western face.
  [[nodiscard]] Place place(Index i, Index j, Index k, double east = 0.5) const;

  Domain& domain;
  const Geography geography;
  const double time_step;
  Grid<Real> grid{};
  View<const Real> wet_levels;
  View<const Real> per_depth;
  /// By axis: face_levels() for a reach of one and for the scheme's, and the open depth in metres.
  View<const Real> open[2];
  View<const Real> clear_levels[2];
  View<const Real> face_depth[2];

 private:
  void upload_grid(const Setup& setup);
  [[nodiscard]] device::Patches patches_in(const Box& box) const;

  Index margin_;
  std::vector<int> levels_;
  device::Buffer rows_;
  device::Buffer layers_;
  std::deque<std::pair<Box, device::Patches>> patches_;
};

}  // namespace distbench::ocean
