// NVML, for a GPU whose clock is at 1,500 of 2,000 MHz. FAKE_REASONS is the mask of the reasons,
// and FAKE_PROCESSES is how many have a context on it.

#include <cstdlib>
#include <string_view>

namespace {

constexpr int uninitialised = 1;
constexpr int not_found = 6;
constexpr int insufficient_size = 7;
bool is_started = false;

unsigned setting(const char* name, unsigned otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtoul(text, nullptr, 0) : otherwise;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int nvmlInit_v2() {
  is_started = true;
  return 0;
}
int nvmlShutdown() {
  is_started = false;
  return 0;
}
int nvmlDeviceGetHandleByUUID(const char* uuid, void** device) {
  if (!is_started) return uninitialised;
  *device = &is_started;
  const std::string_view text(uuid);
  return text.starts_with("GPU-") && text.size() == 40 ? 0 : not_found;
}
int nvmlDeviceGetCurrentClocksThrottleReasons(void* /*device*/, unsigned long long* reasons) {
  *reasons = setting("FAKE_REASONS", 0);
  return 0;
}
int nvmlDeviceGetClockInfo(void* /*device*/, int /*clock*/, unsigned* megahertz) {
  *megahertz = 1500;
  return 0;
}
int nvmlDeviceGetMaxClockInfo(void* /*device*/, int /*clock*/, unsigned* megahertz) {
  *megahertz = 2000;
  return 0;
}
int nvmlDeviceGetComputeRunningProcesses_v3(void* /*device*/, unsigned* count, void* /*list*/) {
  const unsigned room = *count;
  *count = setting("FAKE_PROCESSES", 1);
  return room < *count ? insufficient_size : 0;
}
}
// NOLINTEND(readability-identifier-naming)
