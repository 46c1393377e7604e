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
  /// The same, with the faces on a fold if the box ends at one.
  const device::Patches& wet_faces(const Box& box);
  const device::Patches& wet_faces() { return wet_faces(domain.cells()); }
  /// The row whose southern faces are the fold. It is empty on a rank that is not at one.
  [[nodiscard]] Box fold_row() const;
  [[nodiscard]] Index wet_cells(const Box& box) const;

  /// Sets a field and its halos, from local indices.
  void fill(const Field<Real>& field,
            const std::function<double(Index i, Index j, Index k)>& value) const;

  /// The same, with one value for the first `wet` levels of each column, and zero elsewhere.
  void fill_columns(const Field<Real>& field, const std::function<Index(Index i, Index j)>& wet,
                    const std::function<double(Index i, Index j)>& value) const;

  // These take local indices, in the halos too.
  [[nodiscard]] Index levels(Index i, Index j) const;
  /// Those of a cell's lower face, as far as `reach` cells on either side of it are wet.
  [[nodiscard]] Index face_levels(int axis, Index i, Index j, Index reach = 1) const;
  /// A cell's centre.
  [[nodiscard]] Place place(Index i, Index j, Index k) const;
  /// The starting velocity through a cell's lower face.
  [[nodiscard]] double starting_velocity(const Setup& setup, int axis, Index i, Index j) const;
  /// That face's open area, in m².
  [[nodiscard]] double face_area(int axis, Index i, Index j) const;

  Domain& domain;
  const Geography geography;
  const double time_step;
  const Level<Real>* layers = nullptr;
  View<const Real> metrics[metric::count];
  View<const Real> wet_levels;
  View<const Real> per_depth;
  /// By axis: face_levels() for a reach of one and for the scheme's.
  View<const Real> open[2];
  View<const Real> clear_levels[2];
  /// By axis: g times a face's open area over its gap; and one over that area, or zero.
  View<const Real> conductance[2];
  View<const Real> per_face_area[2];

 private:
  void upload_layers();
  void fill_metrics(const Setup& setup, const Fields<Real>& fields);
  /// The middle of a cell's lower face along an axis, or with no axis its centre, for the mesh.
  [[nodiscard]] std::array<double, 2> point_of(Index i, Index j, int axis = -1) const;
  [[nodiscard]] device::Patches patches_in(const Box& box) const;

  Index margin_;
  std::vector<int> levels_;
  device::Buffer layers_;
  std::deque<std::pair<Box, device::Patches>> patches_;
};

}  // namespace distbench::ocean
