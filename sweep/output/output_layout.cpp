#include "sweep/output/output_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// Where a field's values lie along an axis. Between walls, it may leave out the last face.
enum class Location { centres, lower_faces, all_faces, one_layer };

/// A slash parts HDF5's groups, and a colon parts a file from its dataset in XDMF.
void check_output_name(const char* what, const std::string& name) {
  if (!name.empty() && name != "." && name == printable(trim(name)) &&
      name.find_first_of("/:") == std::string::npos) {
    return;
  }
  throw InputError(
      fmt::format("the case has {} called '{}', which its files cannot hold; give it a name with "
                  "no slash, colon or control character, and no space at either end",
                  what, name));
}

/// xarray takes these words, but not their symbols, for a span of the calendar, and warns.
std::string unit_symbol(const std::string& units) {
  const std::map<std::string, std::string> symbols{
      {"days", "d"},          {"hours", "h"},         {"minutes", "min"},   {"seconds", "s"},
      {"milliseconds", "ms"}, {"microseconds", "us"}, {"nanoseconds", "ns"}};
  return symbols.contains(units) ? symbols.at(units) : units;
}

std::vector<double> faces_of(const CaseOutput::Axis& axis, Index cells) {
  std::vector<double> faces = axis.faces;
  for (Index face = 0; axis.faces.empty() && face <= cells; ++face) {
    faces.push_back(axis.start + axis.spacing * static_cast<double>(face));
  }
  if (std::ssize(faces) != cells + 1) {
    throw InputError(fmt::format(
        "the case's output_description() gives the axis {} {}, but it has {}; give {}", axis.name,
        counted(std::ssize(faces), "face"), counted(cells, "cell"), cells + 1));
  }
  const bool is_finite = std::ranges::all_of(faces, [](double at) { return std::isfinite(at); });
  if (is_finite && (std::ranges::adjacent_find(faces, std::greater_equal{}) == faces.end() ||
                    std::ranges::adjacent_find(faces, std::less_equal{}) == faces.end())) {
    return faces;
  }
  throw InputError(
      fmt::format("the case's output_description() gives the axis {} a cell with no finite width, "
                  "or faces out of order; correct its spacing or its faces",
                  axis.name));
}

Location location_of(const AnyField& field, int axis, Index cells, bool on_faces) {
  if (!field.layout.spans[axis]) return Location::one_layer;
  if (field.layout.global_size[axis] > cells) return Location::all_faces;
  return on_faces ? Location::lower_faces : Location::centres;
}

class LayoutBuilder {
 public:
  LayoutBuilder(const CaseOutput& description, const Triple& cells,
                const std::vector<AnyField>& fields, OutputForm form)
      : description_(description), cells_(cells), fields_(fields), form_(form) {}

  OutputLayout build() {
    for (const AnyField& field : fields_) {
      check_output_name("a field", field.name);
      if (names_.insert(field.name).second) continue;
      throw InputError(
          fmt::format("the case's output has two fields called {}; rename one", field.name));
    }
    layout_.time_name = unused_name("time");
    layout_.time_units = unit_symbol(description_.time_units);
    layout_.step_name = unused_name("step");
    for (const AnyField& field : fields_) add_variable(field);
    return layout_;
  }

 private:
  /// The fields keep their names, so a coordinate gives way.
  std::string unused_name(std::string name) {
    while (!names_.insert(name).second) name += '_';
    return name;
  }

  void add_variable(const AnyField& field) {
    const auto found = description_.variables.find(field.name);
    const auto said =
        found == description_.variables.end() ? CaseOutput::Variable{} : found->second;
    OutputVariable variable{field.name, unit_symbol(said.units), said.long_name,
                            field.layout.value_bytes};
    variable.is_coordinate = said.is_coordinate;
    for (int axis = 0; axis < 3; ++axis) {
      const Location location = location_of(field, axis, cells_[axis], said.on_faces[axis]);
      const bool is_flat = axis == 2 && field.layout.global_size[2] == 1;
      if (form_ == OutputForm::series && (location == Location::one_layer || is_flat)) continue;
      const auto [place, is_new] = places_.try_emplace({axis, location}, layout_.dimensions.size());
      if (is_new) layout_.dimensions.push_back(dimension_for(field.layout, axis, location));
      variable.dimensions[axis] = place->second;
    }
    layout_.variables.push_back(variable);
  }

  OutputDimension dimension_for(const FieldLayout& field, int axis, Location location) {
    const CaseOutput::Axis& said = description_.axes[axis];
    check_output_name("an axis", said.name);
    OutputDimension dimension{unused_name(said.name + suffix_of(axis, location)), axis};
    if (location == Location::one_layer) return dimension;

    const bool is_centred = location == Location::centres;
    dimension.units = unit_symbol(said.units);
    dimension.long_name = said.name + (is_centred ? " of cell centres" : " of cell faces");
    dimension.is_downward = said.is_downward;
    const std::vector<double> faces = faces_of(said, cells_[axis]);
    const bool is_part = form_ == OutputForm::rank_snapshot;
    const Index first = is_part ? field.global_origin[axis] : 0;
    const Index end = first + (is_part ? field.extent[axis] : field.global_size[axis]);
    for (Index i = first; i < end; ++i) {
      dimension.values.push_back(is_centred ? (faces[i] + faces[i + 1]) / 2 : faces[i]);
    }
    return dimension;
  }

  [[nodiscard]] const char* suffix_of(int axis, Location location) const {
    if (location == Location::centres) return "";
    if (location == Location::one_layer) return "_layer";
    const bool has_rival = std::ranges::any_of(fields_, [&](const AnyField& field) {
      return field.layout.global_size[axis] > cells_[axis];
    });
    return location == Location::lower_faces && has_rival ? "_lower_face" : "_face";
  }

  const CaseOutput& description_;
  Triple cells_;
  const std::vector<AnyField>& fields_;
  OutputForm form_;
  OutputLayout layout_;
  std::set<std::string> names_;
  std::map<std::pair<int, Location>, std::size_t> places_;
};

}  // namespace

OutputLayout lay_out_output(const CaseOutput& description, const Triple& cells,
                            const std::vector<AnyField>& fields, OutputForm form) {
  return LayoutBuilder(description, cells, fields, form).build();
}

}  // namespace distbench
