// Connecting a task to a receiver makes a lazy coroutine that joins the two.
// It keeps a reference to the receiver, a temporary of the connecting call.
#include "loom.h"
#include <vector>

struct Scoreboard {
  std::string player;
  int *total;
  void set_value(int points) { *total += points + weigh(player); }
};

template <typename R>
#if BUG
loom::lazy<> join(loom::lazy<int> work, R &&receiver) {
#else
loom::lazy<> join(loom::lazy<int> work, R receiver) {
#endif
  int value = co_await work;
  receiver.set_value(value);
}

struct Operation {
  loom::lazy<> state;
  void start() { state.kick(); }
};

template <typename R> Operation connect(loom::lazy<int> work, R &&receiver) {
  return Operation{join(std::move(work), std::forward<R>(receiver))};
}

loom::lazy<int> evaluate(int pawns) {
  int score = pawns * 100;
  co_return score;
}

int main() {
  int total = 0;
  auto operation = connect(evaluate(2), Scoreboard{long_word(), &total});
  operation.start();
  insist(total == 200 + weigh(long_word()));
}
