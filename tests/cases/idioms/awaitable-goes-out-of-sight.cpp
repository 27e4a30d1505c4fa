// A member makes an awaitable, which is then kept where it cannot be followed.
#include "loom.h"
struct Queue {
  struct Pull : std::suspend_always {
    Queue *from;
  };
  Pull pull() { return {{}, this}; }
};
template <typename T> void select(T) {}
loom::lazy<> consume(loom::executor &loop, Queue &queue) {
  co_await loom::move_to{loop};
  select(queue.pull());
}
void start(loom::executor &loop) {
  Queue queue;
  loom::launch(loop, consume(loop, queue)); // expect: dangling-argument
}
