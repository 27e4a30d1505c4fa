// An awaiter connects to a signal whose deliveries are queued. Two emissions
// are already in the queue when the first one lets the coroutine finish.
#include "loom.h"
#include <map>
#include <memory>

struct Doorbell {
  loom::event_queue &queue;
  std::map<int, std::function<void(int)>> slots;
  int next_id = 0;

  int connect(std::function<void(int)> slot) {
    slots[++next_id] = std::move(slot);
    return next_id;
  }
  void emit(int floor) {
    for (auto &[id, slot] : slots)
      queue.submit([call = slot, floor] { call(floor); });
  }
};

struct NextRing {
  Doorbell &bell;
  int connection = 0;
  std::shared_ptr<std::optional<int>> floor =
      std::make_shared<std::optional<int>>();

  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> waiter) {
    connection = bell.connect([result = floor, waiter](int from) {
#if !BUG
      if (result->has_value())
        return;
#endif
      *result = from;
      waiter.resume();
    });
  }
  int await_resume() {
    bell.slots.erase(connection);
    return **floor;
  }
};

loom::stray answer(Doorbell &bell, int &opened) {
  opened = co_await NextRing{bell};
}

int main() {
  loom::event_queue queue;
  Doorbell bell{queue};
  int opened = 0;
  answer(bell, opened);
  bell.emit(3);
  bell.emit(5);
  queue.pump();
  insist(opened == 3);
}
