#include "device/emulated/scheduler.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "device/emulated/device_memory.hpp"

namespace distbench::device::emulated {
namespace {

/// A real stream's queue fills too, and then the host waits.
constexpr std::size_t max_entries = 4096;

StreamOrder stream_order = StreamOrder::shuffled;
std::mt19937_64 generator;

std::vector<Queue*>& all_queues() {
  static std::vector<Queue*> queues;
  return queues;
}

}  // namespace

void set_stream_order(StreamOrder order) {
  stream_order = order;
  generator.seed();
}

Queue::Queue() { all_queues().push_back(this); }

Queue::~Queue() {
  finish();
  std::erase(all_queues(), this);
}

void Queue::push(Task task) {
  if (capture) return capture->push_back(std::move(task));
  if (entries_.size() >= max_entries) {
    run_until([this] { return entries_.size() <= max_entries / 2; });
  }
  entries_.push_back({std::move(task), nullptr});
}

std::shared_ptr<Marker> Queue::mark() {
  auto marker = std::make_shared<Marker>(Marker{this});
  push([marker] { marker->reached = std::chrono::steady_clock::now(); });
  return marker;
}

void Queue::hold_until(std::shared_ptr<Marker> marker) {
  entries_.push_back({nullptr, std::move(marker)});
}

void Queue::finish() {
  run_until([this] { return entries_.empty(); });
}

void Queue::finish_all() {
  // The newest first, since it is likelier to have forgotten to wait for an older one.
  std::for_each(all_queues().rbegin(), all_queues().rend(), [](Queue* queue) { queue->finish(); });
}

void Queue::run_to(const Marker& marker) {
  if (!marker.reached) marker.queue->run_until([&] { return marker.reached.has_value(); });
}

bool Queue::is_free() const {
  return !entries_.empty() && (!entries_.front().awaited || entries_.front().awaited->reached);
}

Queue& Queue::choose_next() {
  // A marker is queued before anything waits for it, so this chain ends.
  Queue* needed = this;
  while (!needed->is_free()) needed = needed->entries_.front().awaited->queue;
  if (stream_order == StreamOrder::lazy || all_queues().size() == 1) return *needed;

  // A stream keeps its rank for a while. Choosing afresh each time would never let one fall far
  // behind.
  constexpr unsigned tasks_between_shuffles = 8;
  if (generator() % tasks_between_shuffles == 0) {
    for (Queue* queue : all_queues()) queue->rank_ = generator();
  }
  Queue* next = nullptr;
  for (Queue* queue : all_queues()) {
    const bool may_go =
        queue->is_free() && (queue != this || stream_order == StreamOrder::shuffled);
    if (may_go && (next == nullptr || queue->rank_ > next->rank_)) next = queue;
  }
  return next != nullptr ? *next : *needed;
}

void Queue::run_until(const std::function<bool()>& is_done) {
  if (is_done()) return;
  const DeviceAccess access;
  while (!is_done()) {
    Queue& next = choose_next();
    const Task task = std::move(next.entries_.front().task);
    next.entries_.pop_front();
    if (task) task();
  }
}

}  // namespace distbench::device::emulated
