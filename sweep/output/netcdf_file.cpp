#include "sweep/output/netcdf_file.hpp"

#include <fmt/format.h>
#include <hdf5.h>
#include <hdf5_hl.h>

#include "hdf5/file.hpp"

namespace distbench {
namespace {

/// The datasets of an open file.
class NetcdfFile {
 public:
  explicit NetcdfFile(hdf5::Handle file) : file_(std::move(file)) {}

  void add_dataset(const std::string& name, hid_t type, const std::vector<hsize_t>& shape,
                   const void* values = nullptr) const {
    const char* action = "create the dataset";
    const hdf5::Handle creation(H5Pcreate(H5P_DATASET_CREATE), action, name);
    hdf5::check(H5Pset_obj_track_times(creation, false), action, name);
    // So that those who write its values later change none of the file's records.
    hdf5::check(H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY), action, name);
    hdf5::check(H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER), action, name);
    const hdf5::Handle space(
        H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr), action, name);
    const hdf5::Handle dataset(
        H5Dcreate2(file_, name.c_str(), type, space, H5P_DEFAULT, creation, H5P_DEFAULT), action,
        name);
    if (values == nullptr) return;
    hdf5::check(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), "write", name);
  }

  /// Of a fixed length, as netCDF's own are, since older tools read no other. "" is left out.
  void set_texts(const std::string& object, const Settings& texts) const {
    for (const auto& [name, text] : texts) {
      if (text.empty()) continue;
      const char* action = "describe";
      const hdf5::Handle type(H5Tcopy(H5T_C_S1), action, object);
      hdf5::check(H5Tset_size(type, text.size()), action, object);
      hdf5::check(H5Tset_cset(type, H5T_CSET_UTF8), action, object);
      const hdf5::Handle space(H5Screate(H5S_SCALAR), action, object);
      const hdf5::Handle owner = open(object);
      const hdf5::Handle attribute(
          H5Acreate2(owner, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT), action, object);
      hdf5::check(H5Awrite(attribute, type, text.data()), action, object);
    }
  }

  void make_scale(const std::string& name, const std::string& label) const {
    hdf5::check(H5DSset_scale(open(name), label.c_str()), "make a dimension of", name);
  }

  void attach(const std::string& name, const std::vector<std::string>& dimensions) const {
    const hdf5::Handle dataset = open(name);
    for (unsigned place = 0; place < dimensions.size(); ++place) {
      hdf5::check(H5DSattach_scale(dataset, open(dimensions[place]), place), "give dimensions to",
                  name);
    }
  }

  void close() { file_.close(); }

 private:
  [[nodiscard]] hdf5::Handle open(const std::string& name) const {
    return {H5Oopen(file_, name.c_str(), H5P_DEFAULT), "open", name};
  }

  hdf5::Handle file_;
};

void add_dimensions(const NetcdfFile& file, const OutputLayout& layout) {
  for (const auto& [name, axis, values, units, long_name, is_downward] : layout.dimensions) {
    if (values.empty()) {
      const float unused = 0;
      file.add_dataset(name, H5T_NATIVE_FLOAT, {1}, &unused);
      // netCDF's own words for a dimension with no coordinates.
      file.make_scale(name,
                      fmt::format("This is a netCDF dimension but not a netCDF variable.{:10}", 1));
      continue;
    }
    file.add_dataset(name, H5T_NATIVE_DOUBLE, {values.size()}, values.data());
    file.make_scale(name, name);
    file.set_texts(name, {{"units", units},
                          {"long_name", long_name},
                          {"axis", std::string(1, "XYZ"[axis])},
                          {"positive", axis < 2      ? ""
                                       : is_downward ? "down"
                                                     : "up"}});
  }
}

void add_time(const NetcdfFile& file, const OutputLayout& layout, const std::vector<hsize_t>& shape,
              double time) {
  file.add_dataset(layout.time_name, H5T_NATIVE_DOUBLE, shape, &time);
  file.set_texts(layout.time_name,
                 {{"units", layout.time_units}, {"long_name", "simulated time"}, {"axis", "T"}});
}

bool locates(const OutputVariable& coordinate, const OutputVariable& variable) {
  for (int axis = 0; axis < 3; ++axis) {
    const auto& own = coordinate.dimensions[axis];
    if (own && own != variable.dimensions[axis]) return false;
  }
  return coordinate.is_coordinate && !variable.is_coordinate;
}

/// `dimensions` come before the variable's own. `coordinates` are some that are not dimensions.
void describe_variable(const NetcdfFile& file, const OutputLayout& layout,
                       const OutputVariable& variable, std::vector<std::string> dimensions,
                       std::string coordinates) {
  for (const OutputVariable& other : layout.variables) {
    if (locates(other, variable)) coordinates += " " + other.name;
  }
  for (int axis = 2; axis >= 0; --axis) {
    if (const auto at = variable.dimensions[axis])
      dimensions.push_back(layout.dimensions[*at].name);
  }
  file.attach(variable.name, dimensions);
  file.set_texts(
      variable.name,
      {{"units", variable.units}, {"long_name", variable.long_name}, {"coordinates", coordinates}});
}

}  // namespace

void create_series_file(const std::filesystem::path& path, const OutputLayout& layout, double time,
                        std::int64_t step, const Settings& facts) {
  const hdf5::Handle access = hdf5::file_access();
  const char* action = "create the file";
  const hdf5::Handle creation(H5Pcreate(H5P_FILE_CREATE), action);
  hdf5::check(H5Pset_obj_track_times(creation, false), action);
  // netCDF lists variables in this order, and will not add to a file that lacks it.
  constexpr unsigned ordered = H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED;
  hdf5::check(H5Pset_link_creation_order(creation, ordered), action);
  hdf5::check(H5Pset_attr_creation_order(creation, ordered), action);
  NetcdfFile file({H5Fcreate(path.c_str(), H5F_ACC_EXCL, creation, access), action});
  file.set_texts("/", facts);

  add_time(file, layout, {1}, time);
  file.make_scale(layout.time_name, layout.time_name);
  add_dimensions(file, layout);
  file.add_dataset(layout.step_name, H5T_NATIVE_INT64, {1}, &step);
  file.attach(layout.step_name, {layout.time_name});
  file.set_texts(layout.step_name, {{"units", "1"}, {"long_name", "steps taken"}});

  for (const OutputVariable& variable : layout.variables) {
    std::vector<hsize_t> shape{1};
    for (int axis = 2; axis >= 0; --axis) {
      if (const auto at = variable.dimensions[axis]) {
        shape.push_back(layout.dimensions[*at].values.size());
      }
    }
    file.add_dataset(variable.name,
                     variable.value_bytes == 8 ? H5T_NATIVE_DOUBLE : H5T_NATIVE_FLOAT, shape);
    describe_variable(file, layout, variable, {layout.time_name}, layout.step_name);
  }
  file.close();
}

void describe_snapshot(const std::filesystem::path& path, const OutputLayout& layout, double time) {
  NetcdfFile file(
      {H5Fopen(path.c_str(), H5F_ACC_RDWR, hdf5::file_access()), "open", path.string()});
  add_time(file, layout, {}, time);
  add_dimensions(file, layout);
  for (const OutputVariable& variable : layout.variables) {
    describe_variable(file, layout, variable, {}, layout.time_name);
  }
  file.close();
}

}  // namespace distbench
