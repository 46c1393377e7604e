#include "timing/annotation.hpp"

#if defined(DISTBENCH_NVTX)
#include <nvtx3/nvToolsExt.h>
#elif defined(DISTBENCH_ROCTX)
#include <roctx.h>
#endif

// The calls return the depth, or a negative number when no profiler listens. Neither is an error.

namespace distbench {

#if defined(DISTBENCH_NVTX)
void push_range(const char* name) { nvtxRangePushA(name); }
void pop_range() { nvtxRangePop(); }
void await_capture_range() {}

void begin_capture_range() {
  nvtxEventAttributes_t range{};
  range.version = NVTX_VERSION;
  range.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  // nsys starts a capture only on a registered name.
  range.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
  range.message.registered = nvtxDomainRegisterStringA(nullptr, "profile");
  nvtxDomainRangePushEx(nullptr, &range);
}

void end_capture_range() { nvtxDomainRangePop(nullptr); }
const char* annotation_library() { return "NVTX3"; }
#elif defined(DISTBENCH_ROCTX)
void push_range(const char* name) { roctxRangePushA(name); }
void pop_range() { roctxRangePop(); }
#if defined(DISTBENCH_ROCTX_CAN_PAUSE)
// Thread 0 stands for all.
void await_capture_range() { roctxProfilerPause(0); }
void begin_capture_range() { roctxProfilerResume(0); }
void end_capture_range() { roctxProfilerPause(0); }
#else
void await_capture_range() {}
void begin_capture_range() { push_range("profile"); }
void end_capture_range() { pop_range(); }
#endif
const char* annotation_library() { return "ROCTX"; }
#else
void push_range(const char* /*name*/) {}
void pop_range() {}
void await_capture_range() {}
void begin_capture_range() {}
void end_capture_range() {}
const char* annotation_library() { return "none"; }
#endif

}  // namespace distbench
