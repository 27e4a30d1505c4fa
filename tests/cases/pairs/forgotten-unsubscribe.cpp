// The code that wakes the coroutine removes nothing, although other code can.
#include "reactor.h"
#include <map>
using namespace rx;

struct Bus {
  std::map<int, std::function<void()>> listeners;
  void subscribe(int id, std::function<void()> listener) { listeners[id] = std::move(listener); }
  void unsubscribe(int id) { listeners.erase(id); }
  void publish() {
    auto all = listeners;
    for (auto &[id, listener] : all)
      listener();
  }
};
Fire first_message(Bus &bus) {
  Countdown heard{1};
  bus.subscribe(1, [&heard] { heard.arrive(); }); // expect: escaping-borrow
  co_await heard;
#if !BUG
  bus.unsubscribe(1);
#endif
}
int main() {
  Bus bus;
  first_message(bus);
  bus.publish();
  bus.publish();
}
