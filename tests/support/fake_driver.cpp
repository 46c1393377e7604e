// The events of CUDA's driver and of HIP's runtime, for a GPU whose time moves only when
// fake_queue() says so. It aborts on whatever would spoil a real graph's capture.

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <utility>

namespace {

double queued_seconds = 0;
bool capturing = false;
bool capturing_elsewhere = false;
constexpr int relaxed_mode = 2;
int capture_mode = 0;
bool broken = false;
int live_events = 0;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

void fake_queue(double seconds) { queued_seconds += seconds; }
void fake_capture(bool on) { capturing = on; }
void fake_capture_elsewhere() { capturing_elsewhere = true; }
void fake_break() { broken = true; }

int cuCtxGetDevice(int* device) { return *device = 0; }
int cuDeviceGetName(char* name, int room, int /*device*/) {
  std::strncpy(name, "fake", room);
  return 0;
}
int cuDeviceGetUuid_v2(void* uuid, int /*device*/) {
  // A GPU for each process.
  const pid_t process = getpid();
  std::memset(uuid, 0xab, 16);
  std::memcpy(uuid, &process, sizeof process);
  return 0;
}
int cuEventCreate(double** event, unsigned /*flags*/) {
  constexpr int max_events = 5000;
  if (++live_events > max_events) return 2;
  *event = new double(-1);
  return 0;
}
int cuEventDestroy_v2(const double* event) {
  --live_events;
  delete event;
  return 0;
}
int cuStreamIsCapturing(void* /*stream*/, int* status) {
  *status = capturing ? 1 : 0;
  return 0;
}
int cuThreadExchangeStreamCaptureMode(int* mode) {
  std::swap(*mode, capture_mode);
  return 0;
}
int cuEventRecord(double* event, void* /*stream*/) {
  if (capturing || capture_mode != 0) std::abort();
  *event = queued_seconds;
  return broken ? 700 : 0;
}
int cuEventSynchronize(void* /*event*/) {
  if (capturing || (capturing_elsewhere && capture_mode != relaxed_mode)) std::abort();
  return 0;
}
int cuEventElapsedTime(float* milliseconds, const double* from, const double* to) {
  *milliseconds = static_cast<float>(1e3 * (*to - *from));
  return 0;
}

[[gnu::alias("cuCtxGetDevice")]] int hipGetDevice(int*);
[[gnu::alias("cuDeviceGetName")]] int hipDeviceGetName(char*, int, int);
[[gnu::alias("cuDeviceGetUuid_v2")]] int hipDeviceGetUuid(void*, int);
[[gnu::alias("cuEventCreate")]] int hipEventCreateWithFlags(double**, unsigned);
[[gnu::alias("cuEventDestroy_v2")]] int hipEventDestroy(const double*);
[[gnu::alias("cuStreamIsCapturing")]] int hipStreamIsCapturing(void*, int*);
[[gnu::alias("cuThreadExchangeStreamCaptureMode")]] int hipThreadExchangeStreamCaptureMode(int*);
[[gnu::alias("cuEventRecord")]] int hipEventRecord(double*, void*);
[[gnu::alias("cuEventSynchronize")]] int hipEventSynchronize(void*);
[[gnu::alias("cuEventElapsedTime")]] int hipEventElapsedTime(float*, const double*, const double*);
}
// NOLINTEND(readability-identifier-naming)
