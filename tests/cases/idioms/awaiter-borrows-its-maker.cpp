// A plain function ends before anyone awaits what it returns.
#include "loom.h"
#include <string>
void send(const char *, std::size_t);
struct Write : std::suspend_always {
  const char *data;
  std::size_t size;
  void await_suspend(std::coroutine_handle<>) const { send(data, size); }
};
struct WriteCopy : std::suspend_always {
  std::string text;
  void await_suspend(std::coroutine_handle<>) const { send(text.data(), text.size()); }
};
Write lent(const std::string &text) { return {{}, text.data(), text.size()}; }
WriteCopy owned(std::string text) { return {{}, std::move(text)}; }
Write parameter(std::string text) {
  return {{}, text.data(), text.size()}; // expect: dangling-argument
}
Write temporary(int number) {
  return lent(std::to_string(number)); // expect: dangling-argument
}
struct Delay {
  int milliseconds;
};
struct Sleep : std::suspend_always {
  const Delay &delay;
  int await_resume() const { return delay.milliseconds; }
};
Sleep operator co_await(Delay delay) {
  return {{}, delay}; // expect: dangling-argument
}
