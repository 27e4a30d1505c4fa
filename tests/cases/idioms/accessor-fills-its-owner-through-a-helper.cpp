// An owner that was tested and empty loses nothing when a helper fills it.
#include "loom.h"
#include <memory>
loom::event_queue io;
struct Resolver {
  int queries = 0;
  loom::lazy<> ask() {
    co_await loom::move_to{io};
    ++queries;
  }
};
struct Service {
  std::unique_ptr<Resolver> own;
  Resolver &renew() {
    own = std::make_unique<Resolver>();
    return *own;
  }
  Resolver &resolver() {
    if (own)
      return *own;
    return renew();
  }
  loom::lazy<> ask_twice() {
    auto first = resolver().ask();
    resolver();
    co_await first;
  }
  loom::lazy<> ask_and_renew() {
    auto first = resolver().ask(); // expect: dangling-argument
    renew();
    co_await first;
  }
};
