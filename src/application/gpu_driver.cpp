#include "application/gpu_driver.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace distbench::application {
namespace {

/// Never loads one, since a stream can only come from a library that is there already.
void* loaded(const std::string& name) { return dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD); }

}  // namespace

template <class... Arguments>
void GpuDriver::Call<Arguments...>::operator()(Arguments... arguments) const {
  if (const int code = function(arguments...); code != 0) {
    throw std::runtime_error(fmt::format("{} gave the error {}", name, code));
  }
}

GpuDriver::GpuDriver() {
  constexpr int oldest_hip = 5;
  constexpr int newest_hip = 12;
  void* library = loaded("libcuda.so.1");
  const bool cuda = library != nullptr;
  for (int major = oldest_hip; library == nullptr && major <= newest_hip; ++major) {
    library = loaded(fmt::format("libamdhip64.so.{}", major));
  }
  if (library == nullptr) throw std::runtime_error("the program has started neither CUDA nor HIP");
  library_.reset(library, dlclose);

  const auto find = [&](auto& call, const char* in_cuda, const char* in_hip) {
    call.name = cuda ? in_cuda : in_hip;
    call.function = reinterpret_cast<decltype(call.function)>(dlsym(library, call.name));
    if (call.function == nullptr) throw std::runtime_error(fmt::format("{} is missing", call.name));
  };
  find(current_device_, "cuCtxGetDevice", "hipGetDevice");
  find(device_name_, "cuDeviceGetName", "hipDeviceGetName");
  find(device_uuid_, "cuDeviceGetUuid_v2", "hipDeviceGetUuid");
  find(create_event_, "cuEventCreate", "hipEventCreateWithFlags");
  find(destroy_event_, "cuEventDestroy_v2", "hipEventDestroy");
  find(capture_status_, "cuStreamIsCapturing", "hipStreamIsCapturing");
  find(record_event_, "cuEventRecord", "hipEventRecord");
  find(exchange_capture_mode_, "cuThreadExchangeStreamCaptureMode",
       "hipThreadExchangeStreamCaptureMode");
  find(wait_for_event_, "cuEventSynchronize", "hipEventSynchronize");
  find(milliseconds_between_, "cuEventElapsedTime", "hipEventElapsedTime");
}

GpuDescription GpuDriver::describe() const {
  int device = 0;
  current_device_(&device);
  std::array<char, 256> model{};
  device_name_(model.data(), static_cast<int>(model.size()) - 1, device);
  std::array<char, 16> uuid{};
  device_uuid_(uuid.data(), device);
  return {.model = model.data(), .uuid = uuid_text(uuid)};
}

GpuDriver::Event GpuDriver::make_event() const {
  void* event = nullptr;
  create_event_(&event, 0);
  return {event, destroy_event_.function};
}

bool GpuDriver::may_be_capturing(void* stream) const {
  int status = 0;
  // The default stream answers with this error while another stream is being captured.
  constexpr int capture_elsewhere = 906;
  const int code = capture_status_.function(stream, &status);
  return code == capture_elsewhere || (code == 0 && status != 0);
}

void GpuDriver::record(const Event& event, void* stream) const {
  record_event_(event.get(), stream);
}

double GpuDriver::seconds_between(const Event& from, const Event& to) const {
  // In any other mode, waiting would spoil a graph that the program is capturing on another stream.
  constexpr int relaxed = 2;
  int mode = relaxed;
  exchange_capture_mode_(&mode);
  const std::unique_ptr<int, int (*)(int*)> restore(&mode, exchange_capture_mode_.function);
  float milliseconds = 0;
  wait_for_event_(to.get());
  milliseconds_between_(&milliseconds, from.get(), to.get());
  return 1e-3 * milliseconds;
}

}  // namespace distbench::application
