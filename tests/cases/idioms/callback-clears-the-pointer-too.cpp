// A callback that destroys an object also clears the pointer which a task reads anew.
#include "loom.h"
#include <memory>
struct Proxy {
  int *attached = nullptr;
  loom::lazy<> enter(loom::event_queue &io) {
    co_await loom::move_to{io};
    if (attached)
      ++*attached;
  }
};
void detach_and_destroy() {
  loom::event_queue io;
  Proxy proxy;
  auto client = std::make_unique<int>();
  proxy.attached = client.get();
  io.submit([&] {
    proxy.attached = nullptr;
    client.reset();
  });
  auto request = proxy.enter(io);
  request.kick();
  io.pump();
}
void only_destroy() {
  loom::event_queue io;
  Proxy proxy;
  auto client = std::make_unique<int>();
  proxy.attached = client.get();
  io.submit([&] { client.reset(); });
  auto request = proxy.enter(io); // expect: dangling-argument
  request.kick();
  io.pump();
}
