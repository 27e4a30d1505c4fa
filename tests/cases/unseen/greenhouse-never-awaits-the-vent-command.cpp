// A task type without a must-use mark is returned through a plain wrapper.
// One branch calls the wrapper without awaiting it, so the vent never opens.
#define LOOM_MUST_USE
#include "loom.h"
#include <map>

struct Bus {
  loom::event_queue queue;
  std::map<std::string, int> properties;

  loom::lazy<> set(std::string name, int value) {
    co_await loom::move_to{queue};
    properties[name] = value;
  }
  loom::lazy<int> get(std::string name) {
    co_await loom::move_to{queue};
    co_return properties[name];
  }
};

class Greenhouse {
  Bus &bus;
  auto set_vent(int percent) { return bus.set("vent", percent); }

public:
  explicit Greenhouse(Bus &bus) : bus(bus) {}

  loom::lazy<> regulate() {
    int degrees = co_await bus.get("temperature");
    if (degrees < 20) {
      co_await set_vent(0);
      co_return;
    }
#if BUG
    set_vent(100);
#else
    co_await set_vent(100);
#endif
    co_await bus.set("alarm", degrees > 40);
  }
};

int main() {
  Bus bus;
  bus.properties["temperature"] = 31;
  Greenhouse greenhouse(bus);
  loom::launch(bus.queue, greenhouse.regulate());
  bus.queue.pump();
  insist(bus.properties["vent"] == 100);
}
