#include "hdf5/file.hpp"

#include <hdf5.h>

#include <atomic>

namespace distbench::hdf5 {
namespace {

Handle memory_access() {
  constexpr std::size_t growth_bytes = 1 << 18;
  Handle access = lockless_access();
  check(H5Pset_fapl_core(access, growth_bytes, false), "set up a file in memory");
  return access;
}

}  // namespace

Handle lockless_access() {
  start();
  Handle access(H5Pcreate(H5P_FILE_ACCESS), "set up file access");
  check(H5Pset_file_locking(access, false, true), "turn file locks off");
  // Whichever HDF5 writes a file, 1.10 can read it.
  check(H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_V110), "set the file format");
  return access;
}

Group open_to_read(const std::string& path) {
  const Handle access = lockless_access();
  return {Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access), "open it as HDF5"), ""};
}

Group create_in_memory() {
  // HDF5 tells open files apart by name.
  static std::atomic<int> count = 0;
  const std::string name = "/distbench/memory/" + std::to_string(count++);
  const Handle access = memory_access();
  return {Handle(H5Fcreate(name.c_str(), H5F_ACC_EXCL, H5P_DEFAULT, access), "create", name), ""};
}

Group load_into_memory(const std::string& path) {
  const Handle access = memory_access();
  return {Handle(H5Fopen(path.c_str(), H5F_ACC_RDWR, access), "open it as HDF5"), ""};
}

std::vector<char> image_of(const Group& file) {
  check(H5Fflush(file.id(), H5F_SCOPE_LOCAL), "finish a file in memory");
  std::vector<char> image(check(H5Fget_file_image(file.id(), nullptr, 0), "size a file in memory"));
  check(H5Fget_file_image(file.id(), image.data(), image.size()), "copy a file in memory");
  return image;
}

std::string library_description() {
  std::string text = std::to_string(H5_VERS_MAJOR);
  for (const int part : {H5_VERS_MINOR, H5_VERS_RELEASE}) {
    text.append(".").append(std::to_string(part));
  }
#ifdef H5_HAVE_PARALLEL
  return text + ", parallel";
#else
  return text + ", serial";
#endif
}

}  // namespace distbench::hdf5
