// A loop that a callee runs before it starts a task does not finish that task.
#include "loom.h"
loom::event_queue io;
loom::stray count(int &total) {
  co_await loom::move_to{io};
  ++total;
}
void flushAndCount(int &total) {
  io.pump();
  count(total);
}
void countAndFlush(int &total) {
  count(total);
  io.pump();
}
void leavesIt() {
  int total = 0;
  flushAndCount(total); // expect: dangling-argument
}
void finishesIt() {
  int total = 0;
  countAndFlush(total);
}
