// A task group's wrapper coroutine marks its own slot as finished just before it ends.
// A collection on another thread can destroy the frame while the wrapper still runs.
#include "loom.h"
#include <map>
#include <mutex>
#include <vector>

class TaskGroup {
public:
  void start(loom::lazy<> work) {
    int slot = next_slot_++;
    tasks_[slot] = wrap(std::move(work), slot);
    tasks_[slot].kick();
  }

  void collect() {
    std::lock_guard guard(mutex_);
    std::erase_if(finished_, [this](int slot) {
#if !BUG
      if (!tasks_.at(slot).finished())
        return false;
#endif
      tasks_.erase(slot);
      return true;
    });
  }
  size_t size() const { return tasks_.size(); }

  std::function<void()> on_slot_finished = [] {};

private:
  loom::lazy<> wrap(loom::lazy<> work, int slot) {
    co_await work;
    {
      std::lock_guard guard(mutex_);
      finished_.push_back(slot);
    }
    on_slot_finished();
  }

  std::mutex mutex_;
  std::map<int, loom::lazy<>> tasks_;
  std::vector<int> finished_;
  int next_slot_ = 0;
};

static loom::lazy<> serve(loom::executor &io) { co_await loom::move_to{io}; }

int main() {
  loom::event_queue io;
  TaskGroup group;
  group.on_slot_finished = [&group] { std::thread([&group] { group.collect(); }).join(); };
  group.start(serve(io));
  io.pump();
  group.collect();
  insist(group.size() == 0);
}
