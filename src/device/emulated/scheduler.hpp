#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

// Streams. Their work runs only while the host waits for some of it.

namespace distbench::device::emulated {

/// Which stream goes next, of those that are free to.
enum class StreamOrder {
  /// Only what the host's wait needs.
  lazy,
  /// Every other stream, as far as it can, before the one that the host waits for.
  eager,
  /// Any, by a seeded generator.
  shuffled
};

/// It is shuffled at first. The generator starts again.
void set_stream_order(StreamOrder order);

class Queue;

/// One recording of an event.
struct Marker {
  /// It lasts at least until the marker is reached.
  Queue* queue = nullptr;
  std::optional<std::chrono::steady_clock::time_point> reached;
};

using Task = std::function<void()>;

class Queue {
 public:
  Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  /// Finishes its work.
  ~Queue();

  /// While it captures, the task goes to the capture instead.
  void push(Task task);
  std::shared_ptr<Marker> mark();
  /// Later tasks wait for it.
  void hold_until(std::shared_ptr<Marker> marker);

  void finish();
  static void finish_all();
  static void run_to(const Marker& marker);

  std::optional<std::vector<Task>> capture;

 private:
  /// A task, or else a marker to wait for.
  struct Entry {
    Task task;
    std::shared_ptr<Marker> awaited;
  };

  [[nodiscard]] bool is_free() const;
  Queue& choose_next();
  void run_until(const std::function<bool()>& is_done);

  std::deque<Entry> entries_;
  /// The highest goes first.
  std::uint64_t rank_ = 0;
};

}  // namespace distbench::device::emulated
