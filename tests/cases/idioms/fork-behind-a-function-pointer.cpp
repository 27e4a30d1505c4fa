// TooManyCooks reaches its executors through function pointers, so its model says what runs.
#include "loom.h"
namespace tmc {
struct aw_spawn_fork : std::suspend_always { loom::lazy<> *child; };
struct aw_spawn {
  loom::lazy<> wrapped;
  aw_spawn_fork fork() &&;
  void detach();
};
inline aw_spawn spawn(loom::lazy<> &&task) { return {std::move(task)}; }
}
void print(int);
loom::lazy<> borrows(const int &number) { co_return print(number); }
loom::lazy<> forks(int number) {
  auto safe = tmc::spawn(borrows(number)).fork();
  co_await safe;
  auto late = tmc::spawn(borrows(number + 1)).fork(); // expect: dangling-argument
  co_await late;
}
void detaches(int number) { tmc::spawn(borrows(number)).detach(); } // expect: dangling-argument
loom::lazy<> letsItStart(loom::executor &pool) {
  std::optional<int> number = 1;
  auto child = tmc::spawn(borrows(*number)).fork();
  co_await loom::move_to{pool};
  number.reset();
  co_await child;
}
