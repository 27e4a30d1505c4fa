// Destroying a suspended frame destroys its locals, which need what they refer to.
#include "loom.h"
loom::lazy<> counted(int &running) {
  loom::at_exit leave{[&] { --running; }};
  co_await std::suspend_always{};
}
loom::lazy<> plain(int &turns) {
  co_await std::suspend_always{};
  ++turns;
}
void outlivesItsCounter() {
  loom::lazy<> task;
  int running = 1;
  task = counted(running); // expect: dangling-argument
  task.kick();
}
void endsBeforeItsCounter() {
  int running = 1;
  loom::lazy<> task = counted(running);
  task.kick();
}
void neverBegins() {
  loom::lazy<> task;
  int running = 1;
  task = counted(running);
}
void hasNoDestructor() {
  loom::lazy<> task;
  int turns = 0;
  task = plain(turns);
  task.kick();
}
