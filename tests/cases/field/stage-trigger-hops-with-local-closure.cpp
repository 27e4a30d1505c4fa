// A stage wraps a callback in a named lambda coroutine and returns a task that runs it on the
// stage's executor. The wrapper is no coroutine, so the closure dies before that task starts.
#include "loom.h"

struct Transaction {
  int writes = 0;
};

loom::lazy<> run_on(loom::executor &where, loom::lazy<> work) {
  co_await loom::move_to{where};
  co_await work;
}

class TriggerStage {
  loom::executor &strand;
  Transaction open;

public:
  explicit TriggerStage(loom::executor &e) : strand(e) {}
  int writes() const { return open.writes; }
  loom::lazy<> schedule(std::function<void(Transaction &)> callback) {
    auto body = [this, callback = std::move(callback)]() -> loom::lazy<> {
      callback(open); // expect: dangling-capture
      co_return;
    };
#if BUG
    return run_on(strand, body()); // expect: dangling-capture
#else
    co_await run_on(strand, body());
#endif
  }
};

loom::lazy<> prune(TriggerStage &stage, int blocks) {
  co_await stage.schedule([blocks](Transaction &tx) { tx.writes += blocks; });
}

int main() {
  loom::event_queue loop;
  TriggerStage stage(loop);
  loom::launch(loop, prune(stage, 5));
  loop.pump();
  insist(stage.writes() == 5);
}
