// An owner that is filled only while it is empty ends no borrow, unless others ran since the test.
#include "kit.h"
using namespace kit;
Handles loop;
struct Cache { std::string text; };
struct Server : std::enable_shared_from_this<Server> {
  std::unique_ptr<Cache> lazy, early, compared, raced, replaced, retried, asked;
  Detached a() { auto self = shared_from_this(); Cache &held = *lazy; co_await Turn(loop); touch(held.text); }
  Detached b() { auto self = shared_from_this(); Cache &held = *early; co_await Turn(loop); touch(held.text); }
  Detached c() { auto self = shared_from_this(); Cache &held = *compared; co_await Turn(loop); touch(held.text); }
  Detached d() { auto self = shared_from_this(); Cache &held = *raced; co_await Turn(loop); touch(held.text); } // expect: unstable-borrow
  Detached e() { auto self = shared_from_this(); Cache &held = *replaced; co_await Turn(loop); touch(held.text); } // expect: unstable-borrow
  Detached f() { auto self = shared_from_this(); Cache &held = *retried; co_await Turn(loop); touch(held.text); }
  Detached g() { auto self = shared_from_this(); Cache &held = *asked; co_await Turn(loop); touch(held.text); }
  bool is_wired() const { return asked != nullptr; }
  void wire() { if (is_wired()) std::abort(); asked = std::make_unique<Cache>(); }
  Detached configure(bool wanted) {
    auto self = shared_from_this();
    co_await Turn(loop);
    if (wanted && !lazy) lazy = std::make_unique<Cache>();
    if (compared != nullptr) touch(compared->text); else compared = std::make_unique<Cache>();
    if (!replaced || wanted) replaced = std::make_unique<Cache>();
    if (!raced) { co_await Turn(loop); raced = std::make_unique<Cache>(); }
    while (!retried) { retried.reset(new Cache); if (!retried) co_await Turn(loop); }
    wire();
    wire();
    if (early) co_return;
    early = std::make_unique<Cache>();
  }
  void serve() { a(); b(); c(); d(); e(); f(); g(); }
  void reload() { configure(true); }
};
