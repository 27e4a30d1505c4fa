// A function's shared pointer has other owners only if that function made some.
#include "loom.h"
#include <memory>
#include <vector>
loom::event_queue io;
struct Link {
  int sent = 0;
  loom::lazy<> send() {
    co_await loom::move_to{io};
    ++sent;
  }
};
std::vector<std::shared_ptr<Link>> pool;

std::shared_ptr<Link> fresh(bool wanted) {
  if (!wanted)
    return nullptr;
  auto link = std::make_shared<Link>();
  link->sent = 1;
  return link;
}
std::shared_ptr<Link> pooled() {
  auto link = std::make_shared<Link>();
  pool.push_back(link);
  return link;
}
void lookUp(std::shared_ptr<Link> &into);
std::shared_ptr<Link> found() {
  std::shared_ptr<Link> link;
  lookUp(link);
  return link;
}
loom::lazy<std::shared_ptr<Link>> dial() { co_return fresh(true); }
loom::lazy<std::shared_ptr<Link>> lease() { co_return pool.back(); }

loom::lazy<> ofAFreshOne() { return fresh(true)->send(); } // expect: dangling-argument
loom::lazy<> ofAPooledOne() { return pooled()->send(); }
loom::lazy<> ofAFoundOne() { return found()->send(); }
loom::lazy<> ofADialledOne() {
  auto link = co_await dial();
  loom::launch(io, link->send()); // expect: escaping-borrow
}
loom::lazy<> ofALeasedOne() {
  auto link = co_await lease();
  loom::launch(io, link->send());
}
