#pragma once

#include <memory>

#include "host/gpu_description.hpp"

namespace distbench::application {

/// The few calls that timing needs, from whichever of CUDA's driver and HIP's runtime the program
/// has loaded. So this library links neither. Each method throws std::runtime_error.
class GpuDriver {
 public:
  using Event = std::shared_ptr<void>;

  GpuDriver();

  /// The calling thread's.
  [[nodiscard]] GpuDescription describe() const;
  [[nodiscard]] Event make_event() const;
  /// An event would then become part of the program's graph, and waiting for one would spoil it.
  [[nodiscard]] bool may_be_capturing(void* stream) const;
  void record(const Event& event, void* stream) const;
  /// Waits for `to`.
  [[nodiscard]] double seconds_between(const Event& from, const Event& to) const;

 private:
  template <class... Arguments>
  struct Call {
    const char* name = nullptr;
    int (*function)(Arguments...) = nullptr;

    void operator()(Arguments... arguments) const;
  };

  std::shared_ptr<void> library_;
  Call<int*> current_device_;
  Call<char*, int, int> device_name_;
  Call<void*, int> device_uuid_;
  Call<void**, unsigned> create_event_;
  Call<void*> destroy_event_;
  Call<void*, int*> capture_status_;
  Call<int*> exchange_capture_mode_;
  Call<void*, void*> record_event_;
  Call<void*> wait_for_event_;
  Call<float*, void*, void*> milliseconds_between_;
};

}  // namespace distbench::application
