// As many frames wait at each await as the number of its line, so that no two can be confused.
#include "lazy.h"
#include "stage.h"

int wanted;
struct At {
  int line;
  bool await_ready() const { return line != wanted; }
  void await_suspend(std::coroutine_handle<> frame) const { Park{}.await_suspend(frame); }
  int await_resume() const { return 1; }
};
#define HERE At{__LINE__}
#define WAIT() co_await HERE

template <class T> Task walk(T) {
  if constexpr (sizeof(T) > 100)
    co_await HERE;
  co_await HERE; // @plain
  int sum = co_await HERE; // @initialiser
  do
    WAIT(); // @macro
  while (!co_await HERE); // @condition
  try {
    sum += co_await HERE; // @tried
  } catch (...) {
  }
  if (false)
    co_await HERE;
  switch (co_await HERE) { // @switch
  case 1:
    co_await HERE; // @case
  }
  co_return;
}

Task loop() {
  if constexpr (sizeof(int) > 100)
    co_await HERE;
  for (int turn = co_await HERE; // @for_start
       turn < 2;
       turn += co_await HERE) // @for_step
    co_await HERE; // @for_body
  int first = 0;
  first += (co_await HERE) + // @left
           (co_await HERE); // @right
}

void park(Task task) {
  task.handle.resume();
  if (!task.handle.done())
    task.handle = {};
}

int main() {
  for (wanted = 1; wanted < __LINE__; ++wanted)
    for (int count = 0; count < wanted; ++count) {
      park(walk(1));
      park(loop());
    }
  hold();
}
