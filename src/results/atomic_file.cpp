#include "results/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <vector>

namespace distbench {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags) : number_(open(path.c_str(), flags, 0666)) {
    if (number_ < 0) throw_errno();
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  void write_all(std::span<const char> bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(number_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) throw_errno();
      if (written > 0) bytes = bytes.subspan(written);
    }
  }

  void flush() const {
    // Some network file systems cannot flush a folder, and say so with EINVAL.
    if (fsync(number_) != 0 && errno != EINVAL) throw_errno();
  }

 private:
  int number_;
};

/// Leaves nothing behind if it fails.
void write_new_file(const fs::path& path, std::span<const char> bytes, Flush flush = Flush::yes) {
  const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC);
  try {
    file.write_all(bytes);
    if (flush == Flush::yes) file.flush();
  } catch (const std::system_error&) {
    unlink(path.c_str());
    throw;
  }
}

}  // namespace

void replace_file(const fs::path& path, std::span<const char> bytes, Flush flush, fs::path draft) {
  if (draft.empty()) draft = fmt::format("{}.{}.draft", path.string(), unique_suffix());
  write_new_file(draft, bytes, flush);
  std::error_code error;
  if (const fs::file_status old = fs::status(path, error); fs::exists(old)) {
    fs::permissions(draft, old.permissions(), error);
  }
  fs::rename(draft, path, error);
  if (error) {
    unlink(draft.c_str());
    throw std::system_error(error);
  }
  try {
    if (flush == Flush::yes) flush_to_disk(folder_of(path));
  } catch (const std::system_error& failure) {
    // Another job may have folded the file away already, and removed its folder.
    if (failure.code() != std::errc::no_such_file_or_directory) throw;
  }
}

bool create_file(const fs::path& path, std::span<const char> bytes, const fs::path& draft) {
  write_new_file(draft, bytes);
  // Unlike a rename, a link never replaces a file.
  int error = link(draft.c_str(), path.c_str()) == 0 ? 0 : errno;
  if (error == EPERM || error == ENOTSUP || error == ENOSYS) {
    // This file system has no links.
    const bool exists = access(path.c_str(), F_OK) == 0;
    error = exists ? EEXIST : rename(draft.c_str(), path.c_str()) == 0 ? 0 : errno;
  }
  unlink(draft.c_str());
  if (error == EEXIST) return false;
  if (error != 0) throw std::system_error(error, std::generic_category());
  flush_to_disk(folder_of(path));
  return true;
}

void flush_to_disk(const fs::path& path) { Descriptor(path, O_RDONLY | O_CLOEXEC).flush(); }

void try_writing_in(const fs::path& folder) {
  // About the size of one point.
  const std::vector<char> filler(64 << 10);
  const fs::path probe = folder / (".distbench-probe-" + unique_suffix());
  write_new_file(probe, filler);
  fs::remove(probe);
}

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

std::string unique_suffix() {
  std::random_device source;
  return fmt::format("{:08x}{:04x}", source(), source() & 0xffffU);
}

}  // namespace distbench
