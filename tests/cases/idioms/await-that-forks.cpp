// An await that gives back a task has started its operand, and not finished it.
#include "loom.h"
#include <string>
struct Fork {
  loom::lazy<> work;
};
struct Parent {
  struct promise_type {
    Parent get_return_object() { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
    loom::lazy<> &await_transform(loom::lazy<> &child) { return child; }
    auto await_transform(Fork &&fork) {
      struct Forked : std::suspend_never {
        loom::lazy<> child;
        loom::lazy<> await_resume() { return std::move(child); }
      };
      return Forked{{}, std::move(fork.work)};
    }
  };
};
void print(const std::string &);
loom::lazy<> copies(std::string text) {
  print(text);
  co_return;
}
loom::lazy<> borrows(const std::string &text) {
  print(text);
  co_return;
}
Parent safe() {
  loom::lazy<> child = co_await Fork{copies("text")};
  co_await child;
}
Parent careless() {
  loom::lazy<> child = co_await Fork{borrows("text")}; // expect: dangling-argument
  co_await child;
}
