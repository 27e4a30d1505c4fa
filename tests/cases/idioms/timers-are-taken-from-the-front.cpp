// A sorted container from which the first entry is taken is a queue, so what is put there will run.
#include "kit.h"
#include <map>
using namespace kit;
struct Timers {
  std::multimap<int, std::coroutine_handle<>> due;
  void post(std::coroutine_handle<> waiter) { due.emplace(0, waiter); }
  void run() {
    while (!due.empty()) {
      auto first = due.begin();
      std::coroutine_handle<> next = first->second;
      due.erase(first);
      next.resume();
    }
  }
} timers;
void spawn(Lazy task) { timers.post(std::exchange(task.frame, {})); }
Lazy greet(std::unique_ptr<std::string> &text) {
  std::string *borrowed = text.get(); // expect: unstable-borrow
  co_await Turn(timers);
  touch(*borrowed);
}
Lazy renew(std::unique_ptr<std::string> &text) { text = std::make_unique<std::string>(); co_return; }
int main() {
  auto text = std::make_unique<std::string>(word());
  spawn(greet(text));
  spawn(renew(text));
  timers.run();
}
