// What one closure leaves running says nothing of another in the same std::function.
#include "loom.h"
loom::event_queue io;
loom::lazy<> count(int &turns) {
  co_await loom::move_to{io};
  ++turns;
}
using Body = std::function<loom::lazy<>()>;
void run(const Body &body) {
  loom::lazy<> task = body();
  task.kick();
}
void runCopy(Body body) { run(body); }
void passesCopy(const Body &body) { runCopy(body); }
void leaves() {
  int turns = 0;
  run([&turns]() -> loom::lazy<> { // expect: dangling-argument
    loom::launch(io, count(turns));
    co_return;
  });
}
void finishes() {
  int turns = 0;
  run([&turns]() -> loom::lazy<> {
    ++turns;
    co_return;
  });
}
loom::lazy<> bump(int &total) {
  ++total;
  co_return;
}
void forwards() {
  int total = 0;
  run([&total] { return bump(total); });
}
void copyLeaves() {
  int turns = 0;
  passesCopy([&turns]() -> loom::lazy<> { // expect: dangling-argument
    loom::launch(io, count(turns));
    co_return;
  });
}
void copiesFinish() {
  int turns = 0;
  auto body = [&turns]() -> loom::lazy<> {
    ++turns;
    co_return;
  };
  runCopy(body);
  passesCopy(body);
}
