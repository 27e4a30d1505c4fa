// Each chain sets a thread-local arena when it resumes. One chain wakes another
// inline, and then goes on allocating from that chain's arena, already freed.
#include "loom.h"
#include <vector>

struct Arena {
  std::vector<std::string> blocks;
};
thread_local Arena *current_arena = nullptr;

void note(std::string text) {
  current_arena->blocks.push_back(std::move(text));
}

struct Gate {
  std::coroutine_handle<> waiter;

  auto wait(Arena &arena) {
    struct Wait : std::suspend_always {
      Gate &gate;
      Arena &arena;
      void await_suspend(std::coroutine_handle<> h) { gate.waiter = h; }
      void await_resume() const { current_arena = &arena; }
    };
    return Wait{{}, *this, arena};
  }
  void open() {
#if BUG
    std::exchange(waiter, {}).resume();
#else
    Arena *saved = current_arena;
    std::exchange(waiter, {}).resume();
    current_arena = saved;
#endif
  }
};

loom::stray follower(Gate &gate) {
  Arena arena;
  co_await gate.wait(arena);
  note("followed");
}

loom::stray leader(Gate &start, Gate &next, std::size_t &notes) {
  Arena arena;
  co_await start.wait(arena);
  note("before");
  next.open();
  note("after");
  notes = arena.blocks.size();
}

int main() {
  Gate start, next;
  std::size_t notes = 0;
  follower(next);
  leader(start, next, notes);
  start.open();
  insist(notes == 2);
}
