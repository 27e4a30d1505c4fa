#include "task.h"
int shown;
Task show(const int &number) {
  co_await std::suspend_always{};
  shown = number;
}
Task keep() {
  char buffer[2000];
  use(buffer);
  co_await std::suspend_always{};
  use(buffer);
}
Task start(int copy) { return show(copy); }
