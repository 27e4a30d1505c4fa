// A closure that is emplaced in a table is a target of the calls through that.
#include "loom.h"
#include <map>
loom::event_queue io;
std::map<int, std::function<loom::stray(const std::string &)>> borrowing;
struct Event {
  const char *name;
};
std::map<int, std::function<loom::stray(const Event &)>> copying;
void attach() {
  borrowing.emplace(1, [](const std::string &text) -> loom::stray {
    co_await loom::move_to{io};
    insist(!text.empty());
  });
  copying.emplace(1, [](Event event) -> loom::stray {
    co_await loom::move_to{io};
    insist(*event.name);
  });
}
void dispatch() {
  std::string text = long_word('a');
  borrowing.at(1)(text); // expect: dangling-argument
  copying.at(1)(Event{"ping"});
}
