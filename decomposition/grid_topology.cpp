#include "decomposition/grid_topology.hpp"

#include <utility>

namespace distbench {
namespace {

/// Beyond any grid.
constexpr Index far_cells = Index{1} << 60;

/// All the cells from `begin` up to `end` along one axis.
Box slab_along(int axis, Index begin, Index end) {
  Box slab{{-far_cells, -far_cells, -far_cells}, {far_cells, far_cells, far_cells}};
  slab.begin[axis] = begin;
  slab.end[axis] = end;
  return slab;
}

/// Moves each source by whole periods, until it lies in the grid.
std::vector<BoxImage> wrapped_along(int axis, Index period, const std::vector<BoxImage>& images) {
  std::vector<BoxImage> parts;
  for (const BoxImage& image : images) {
    const Index first = image.source.begin[axis];
    for (Index start = first - (first % period + period) % period; start < image.source.end[axis];
         start += period) {
      BoxImage& part = parts.emplace_back(image.within(slab_along(axis, start, start + period)));
      part.source.begin[axis] -= start;
      part.source.end[axis] -= start;
    }
  }
  return parts;
}

/// Turns the source half way round the fold's middle.
BoxImage across_the_fold(BoxImage image, const FieldLattice& lattice) {
  const Box from = image.source;
  // A lower face is its mirror cell's upper one. Faces in y already count one more than cells.
  const Index x_sum = lattice.size[0] + (lattice.on_faces[0] ? 1 : 0);
  const Index y_sum = 2 * lattice.size[1] - (lattice.on_faces[1] ? 1 : 0);
  image.source = {{x_sum - from.end.x, y_sum - from.end.y, from.begin.z},
                  {x_sum - from.begin.x, y_sum - from.begin.y, from.end.z}};
  image.reflection = {.mirrors = true, .negates = lattice.is_vector};
  return image;
}

/// The sources must lie in the grid along x.
std::vector<BoxImage> folded(const std::vector<BoxImage>& images, const FieldLattice& lattice,
                             const Box& repeated) {
  const Index rows = lattice.size[1];
  const Index plain_rows = repeated.empty() ? rows : rows - 1;
  std::vector<BoxImage> parts;
  for (const BoxImage& image : images) {
    const BoxImage on_the_fold = image.within(slab_along(1, plain_rows, rows));
    for (const BoxImage& part :
         {image.within(slab_along(1, -far_cells, plain_rows)),
          on_the_fold.within(slab_along(0, 0, repeated.begin.x)),
          across_the_fold(on_the_fold.within(repeated), lattice),
          across_the_fold(image.within(slab_along(1, rows, far_cells)), lattice)}) {
      if (!part.box.empty()) parts.push_back(part);
    }
  }
  // The mirror image of the first face in x is the one after the last.
  return wrapped_along(0, lattice.size[0], parts);
}

}  // namespace

Box shared_cells(Box left, const Box& right) {
  for (int axis = 0; axis < 3; ++axis) {
    left.begin[axis] = larger(left.begin[axis], right.begin[axis]);
    left.end[axis] = smaller(left.end[axis], right.end[axis]);
  }
  return left;
}

Box shifted_box(Box box, const Cell& by) {
  for (int axis = 0; axis < 3; ++axis) {
    box.begin[axis] += by[axis];
    box.end[axis] += by[axis];
  }
  return box;
}

BoxImage BoxImage::within(const Box& region) const {
  BoxImage part{box, shared_cells(source, region), reflection};
  for (int axis = 0; axis < 3; ++axis) {
    Index lost_below = part.source.begin[axis] - source.begin[axis];
    Index lost_above = source.end[axis] - part.source.end[axis];
    if (reflection.mirrors && axis < 2) std::swap(lost_below, lost_above);
    part.box.begin[axis] += lost_below;
    part.box.end[axis] -= lost_above;
  }
  return part;
}

std::vector<BoxImage> GridTopology::sources_of(const Box& box, const FieldLattice& lattice) const {
  if (box.empty()) return {};
  std::vector<BoxImage> images{{box, box, {}}};
  for (int axis = 0; axis < 3; ++axis) {
    if (periodic[axis]) images = wrapped_along(axis, lattice.size[axis], images);
  }
  if (folds) images = folded(images, lattice, repeated_faces(lattice));
  const auto [x, y, z] = lattice.size;
  for (BoxImage& image : images) image = image.within({{}, {x, y, z}});
  std::erase_if(images, [](const BoxImage& image) { return image.box.empty(); });
  return images;
}

Box GridTopology::repeated_faces(const FieldLattice& lattice) const {
  if (!folds || !lattice.on_faces[1]) return {};
  const auto [x, y, z] = lattice.size;
  // A value that is its own mirror image is no repeat.
  return {{(x + (lattice.on_faces[0] ? 2 : 1)) / 2, y - 1, 0}, {x, y, z}};
}

}  // namespace distbench
