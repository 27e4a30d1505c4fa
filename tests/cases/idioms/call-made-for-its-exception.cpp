// A test calls a function that checks its arguments, and expects no task.
#include "loom.h"
#include <stdexcept>
loom::lazy<> sleeps(int) { co_return; }
void require(bool holds) {
  if (!holds)
    throw std::invalid_argument("negative");
}
loom::lazy<> checked(int seconds) {
  require(seconds >= 0);
  return sleeps(seconds);
}
loom::lazy<> unchecked(int seconds) { return sleeps(seconds); }
template <typename Body> bool throws(Body &&body) {
  try {
    body();
  } catch (...) {
    return true;
  }
  return false;
}
template <typename Body> void calls(Body &&body) { body(); }
void tests() {
  insist(throws([] { (void)checked(-1); }));
  try {
    (void)checked(-1);
    insist(false);
  } catch (const std::invalid_argument &) {
  }
  insist(throws([] { (void)unchecked(-1); })); // expect: unawaited-task
  calls([] { (void)checked(1); });             // expect: unawaited-task
}
loom::lazy<> forgets() {
  try {
    co_await sleeps(1);
    (void)checked(1); // expect: unawaited-task
  } catch (...) {
  }
}
