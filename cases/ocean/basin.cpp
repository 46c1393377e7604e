#include "cases/ocean/basin.hpp"

#include <algorithm>
#include <cmath>

#include "cases/ocean/metrics.hpp"
#include "cases/ocean/wet_boxes.hpp"
#include "device/runtime.hpp"

namespace distbench::ocean {
namespace {

/// The wind's push falls by e over this depth, which stands for a mixed layer.
constexpr double wind_depth = 50;

bool is_same_box(const Box& one, const Box& other) {
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
    return one.begin[axis] == other.begin[axis] && one.end[axis] == other.end[axis];
  });
}

}  // namespace

template <class Real>
Basin<Real>::Basin(Domain& own_domain, const Setup& setup, const Fields<Real>& fields)
    : domain(own_domain),
      geography(setup.geography(domain.partition().global_size())),
      time_step(geography.time_step(setup.substeps, setup.time_scheme)),
      margin_(fields.wet_levels.layout.halo[1] + setup.method.halo() + 1) {
  const Cell end = domain.cells().end;
  const Triple origin = domain.origin();
  for (Index j = -margin_; j < end.y + margin_; ++j) {
    for (Index i = -margin_; i < end.x + margin_; ++i) {
      levels_.push_back(static_cast<int>(geography.levels(origin[0] + i, origin[1] + j)));
    }
  }
  upload_layers();
  fill_metrics(setup, fields);

  const auto set = [&](const Field<Real>& field, auto value) {
    fill(field, [&](Index i, Index j, Index /*k*/) { return static_cast<double>(value(i, j)); });
    return field.read();
  };
  wet_levels = set(fields.wet_levels, [&](Index i, Index j) { return levels(i, j); });
  per_depth = set(fields.per_depth, [&](Index i, Index j) {
    return levels(i, j) == 0 ? 0 : 1 / geography.depth_above(levels(i, j));
  });
  for (int axis = 0; axis < 2; ++axis) {
    open[axis] = set(fields.open[axis], [&](Index i, Index j) { return face_levels(axis, i, j); });
    clear_levels[axis] = set(fields.clear_levels[axis], [&](Index i, Index j) {
      return face_levels(axis, i, j, setup.method.halo());
    });
    conductance[axis] = set(fields.conductance[axis], [&](Index i, Index j) {
      const double area = face_area(axis, i, j);
      const auto [x, y] = point_of(i, j, axis);
      return area == 0 ? 0 : gravity * area / geography.mesh().length(axis, x, y);
    });
    per_face_area[axis] = set(fields.per_face_area[axis], [&](Index i, Index j) {
      const double area = face_area(axis, i, j);
      return area == 0 ? 0 : 1 / area;
    });
  }
}

template <class Real>
void Basin<Real>::fill_metrics(const Setup& setup, const Fields<Real>& fields) {
  const Mesh& mesh = geography.mesh();
  const Triple origin = domain.origin();
  for (int name = 0; name < metric::count; ++name) {
    const Field<Real>& field = fields.metrics[name];
    const Index first_column = field.layout.with_halo().begin.x;
    double value = 0;
    fill(field, [&](Index i, Index j, Index /*k*/) {
      if (i == first_column || mesh.reaches_the_cap(point_of(i, j)[1])) {
        value = metric_of(metric::Name(name), mesh, setup, origin[0] + i, origin[1] + j);
      }
      return value;
    });
    metrics[name] = field.read();
  }
  for (std::size_t which = 0; which < fields.map.size(); ++which) {
    fill(fields.map[which], [&](Index i, Index j, Index /*k*/) {
      const auto [x, y] = point_of(i, j);
      const auto [longitude, latitude] = mesh.position(x, y);
      return std::array{longitude / degree, latitude / degree, mesh.area(x, y)}[which];
    });
  }
}

template <class Real>
void Basin<Real>::upload_layers() {
  std::vector<Level<Real>> table;
  for (Index k = 0; k < geography.size()[2]; ++k) {
    const double dz = geography.dz(k);
    const double push = std::exp(-geography.depth_above(k) / wind_depth) -
                        std::exp(-geography.depth_above(k + 1) / wind_depth);
    const bool is_last = k + 1 == geography.size()[2];
    table.push_back({.dz = Real(dz),
                     .per_dz = Real(1 / dz),
                     .per_gap_below = Real(is_last ? 0 : 2 / (dz + geography.dz(k + 1))),
                     .wind_share = Real(push / dz)});
  }
  layers_ = device::upload(domain.stream(), "the ocean's levels", table);
  layers = layers_.data<Level<Real>>();
}

template <class Real>
Index Basin<Real>::levels(Index i, Index j) const {
  return levels_.at((j + margin_) * (domain.cells().end.x + 2 * margin_) + i + margin_);
}

template <class Real>
Index Basin<Real>::face_levels(int axis, Index i, Index j, Index reach) const {
  Index minimum = geography.size()[2];
  for (Index shift = -reach; shift < reach; ++shift) {
    minimum = std::min(minimum, axis == 0 ? levels(i + shift, j) : levels(i, j + shift));
  }
  return minimum;
}

template <class Real>
std::array<double, 2> Basin<Real>::point_of(Index i, Index j, int axis) const {
  const Triple origin = domain.origin();
  return {static_cast<double>(origin[0] + i) + (axis == 0 ? 0 : 0.5),
          static_cast<double>(origin[1] + j) + (axis == 1 ? 0 : 0.5)};
}

template <class Real>
Place Basin<Real>::place(Index i, Index j, Index k) const {
  const auto [x, y] = point_of(i, j);
  const auto [longitude, latitude] = geography.mesh().position(x, y);
  return {longitude, latitude, geography.depth_above(k) + geography.dz(k) / 2};
}

template <class Real>
double Basin<Real>::starting_velocity(const Setup& setup, int axis, Index i, Index j) const {
  const auto [x, y] = point_of(i, j, axis);
  const auto [longitude, latitude] = geography.mesh().position(x, y);
  const auto [east, north] = geography.mesh().heading(axis, x, y);
  // The last term turns -0 into 0, as a step would.
  return east * setup.eastward_at({longitude, latitude}) +
         north * setup.northward_at({longitude, latitude}) + 0.0;
}

template <class Real>
double Basin<Real>::face_area(int axis, Index i, Index j) const {
  const auto [x, y] = point_of(i, j, axis);
  return geography.depth_above(face_levels(axis, i, j)) * geography.mesh().length(1 - axis, x, y);
}

template <class Real>
void Basin<Real>::fill(const Field<Real>& field,
                       const std::function<double(Index, Index, Index)>& value) const {
  const FieldLayout& layout = field.layout;
  const Box all = layout.with_halo();
  // A plane at a time, so that the host needs no copy of the field.
  std::vector<Real> plane((all.extent(1) - 1) * layout.stride_y + all.extent(0));
  for (Index k = all.begin.z; k < all.end.z; ++k) {
    for (Index j = all.begin.y; j < all.end.y; ++j) {
      for (Index i = all.begin.x; i < all.end.x; ++i) {
        plane[(j - all.begin.y) * layout.stride_y + i - all.begin.x] =
            static_cast<Real>(value(i, j, k));
      }
    }
    device::copy(domain.stream(),
                 field.write().origin + layout.offset_of({all.begin.x, all.begin.y, k}),
                 plane.data(), std::ssize(plane) * layout.value_bytes);
    domain.stream().synchronize();
  }
}

template <class Real>
void Basin<Real>::fill_columns(const Field<Real>& field,
                               const std::function<Index(Index, Index)>& wet,
                               const std::function<double(Index, Index)>& value) const {
  const Box all = field.layout.with_halo();
  std::vector<std::pair<Index, double>> columns;
  for (Index j = all.begin.y; j < all.end.y; ++j) {
    for (Index i = all.begin.x; i < all.end.x; ++i) columns.emplace_back(wet(i, j), value(i, j));
  }
  fill(field, [&](Index i, Index j, Index k) {
    const auto [depth, own] = columns[(j - all.begin.y) * all.extent(0) + i - all.begin.x];
    return k >= 0 && k < depth ? own : 0;
  });
}

template <class Real>
Index Basin<Real>::wet_cells(const Box& box) const {
  Index cells = 0;
  for (Index j = box.begin.y; j < box.end.y; ++j) {
    for (Index i = box.begin.x; i < box.end.x; ++i) {
      cells += std::clamp(levels(i, j), box.begin.z, box.end.z) - box.begin.z;
    }
  }
  return cells;
}

template <class Real>
device::Patches Basin<Real>::patches_in(const Box& box) const {
  device::Patches patches{.cells = wet_cells(box)};
  if (!device::is_gpu()) {
    constexpr Index vector_lanes = 32 / sizeof(Real);
    patches.boxes = wet_boxes(box, vector_lanes, [this](Index i, Index j) { return levels(i, j); });
  } else if (patches.cells > 0) {
    patches.boxes = {box};
  }
  return patches;
}

template <class Real>
const device::Patches& Basin<Real>::wet(const Box& box) {
  for (const auto& [known, patches] : patches_) {
    if (is_same_box(known, box)) return patches;
  }
  return patches_.emplace_back(box, patches_in(box)).second;
}

template <class Real>
Box Basin<Real>::fold_row() const {
  Box row = domain.cells();
  row.begin.y = row.end.y;
  const bool is_last = domain.origin()[1] + row.end.y == geography.size()[1];
  if (is_last && geography.mesh().shape().folds()) ++row.end.y;
  return row;
}

template <class Real>
const device::Patches& Basin<Real>::wet_faces(const Box& box) {
  Box faces = box;
  if (box.end.y == fold_row().begin.y) faces.end.y = fold_row().end.y;
  return wet(faces);
}

template class Basin<double>;
template class Basin<float>;

}  // namespace distbench::ocean
