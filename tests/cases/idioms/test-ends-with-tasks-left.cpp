// A test is torn down without running what it has left, as after a failed assertion.
#include "loom.h"
#include <gtest/gtest.h>
#include <memory>
#include <string>
using namespace loom;
event_queue io;
struct Node {
  int sent = 0;
  stray send() {
    co_await move_to{io};
    ++sent;
  }
  bool submit() { return send(), true; }
};
stray read(const std::string &text) {
  co_await move_to{io};
  (void)text.size();
}
TEST(Node, ReturnsEarly) {
  Node node;
  ASSERT_TRUE(node.submit());
  io.pump();
}
TEST(Node, NeverRunsTheLoop) {
  Node node;
  node.send();
}
TEST(Node, RunsTheLoopTooLate) {
  {
    Node node;
    node.send(); // expect: dangling-argument
  }
  io.pump();
}
TEST(Node, LendsATemporary) { read("text"); } // expect: dangling-argument

struct Link {
  int sent = 0;
  stray send() {
    co_await move_to{io};
    ++sent;
  }
};
void serve(Link &link) { link.send(); }
TEST(Link, IsReleasedWithNoTask) {
  auto link = std::make_shared<Link>();
  link.reset();
  io.pump();
}

lazy<> prepare() { co_return; }
TEST(Task, IsDroppedOnPurpose) { (void)prepare(); }
TEST(Task, IsForgotten) { prepare(); } // expect: unawaited-task
