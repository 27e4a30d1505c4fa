// A container grows while tasks borrow from it. What lies apart from its slots stays where it is.
#include "mini_coro.h"
#include <deque>
#include <memory>
Task<> read(const int &value) {
  co_await yield();
  check(value);
}
Task<> sum(const std::vector<int> &values) {
  co_await yield();
  check(*values.begin());
}
Task<> pointers() {
  std::vector<std::unique_ptr<int>> all(1);
  Task<> pending = read(*all.back());
  all.push_back(std::make_unique<int>());
  co_await pending;
}
Task<> values() {
  std::vector<int> all(1);
  Task<> pending = read(all.back()); // expect: unstable-borrow
  all.push_back(1);
  co_await pending;
}
Task<> cleared() {
  std::vector<std::unique_ptr<int>> all(1);
  Task<> pending = read(*all.back()); // expect: unstable-borrow
  all.clear();
  co_await pending;
}
Task<> batches() {
  std::deque<std::vector<int>> all(1);
  Task<> pending = sum(all.back());
  all.emplace_back();
  co_await pending;
}
