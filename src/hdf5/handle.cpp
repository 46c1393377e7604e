#include "hdf5/handle.hpp"

#include <hdf5.h>

#include <string>
#include <type_traits>
#include <utility>

namespace distbench::hdf5 {

static_assert(std::is_same_v<Id, hid_t>);

void start() {
  // HDF5's exit handler crashes on a file that failed to close, as one on a full disk does.
  // The call fails, harmlessly, from the second time on.
  H5dont_atexit();
  check(H5open(), "start HDF5");
  check(H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr), "silence HDF5");
}

Guest::Guest() {
  // Before start(), which could otherwise turn off the exit handler that closes the program's
  // files.
  check(H5open(), "start HDF5");
  const char* action = "read how HDF5 shows errors";
  void* destination = nullptr;
#ifndef H5_NO_DEPRECATED_SYMBOLS
  // A handler can be read only through the interface that set it.
  unsigned is_second_interface = 0;
  check(H5Eauto_is_v2(H5E_DEFAULT, &is_second_interface), action);
  if (is_second_interface == 0) {
    H5E_auto1_t old_print = nullptr;
    check(H5Eget_auto1(&old_print, &destination), action);
    restore_ = [=] { static_cast<void>(H5Eset_auto1(old_print, destination)); };
    return;
  }
#endif
  H5E_auto2_t print = nullptr;
  check(H5Eget_auto2(H5E_DEFAULT, &print, &destination), action);
  restore_ = [=] { static_cast<void>(H5Eset_auto2(H5E_DEFAULT, print, destination)); };
}

Guest::~Guest() { restore_(); }

std::int64_t check(std::int64_t result, std::string_view action, std::string_view name) {
  if (result >= 0) return result;
  std::string message = "cannot ";
  message += action;
  if (!name.empty()) message.append(" ").append(name);
  throw Error(message);
}

Handle::Handle(Id id, std::string_view action, std::string_view name)
    : id_(check(id, action, name)) {}

Handle::Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}

Handle::~Handle() {
  if (id_ >= 0) H5Idec_ref(id_);
}

void Handle::close() { check(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID)), "close the file"); }

}  // namespace distbench::hdf5
