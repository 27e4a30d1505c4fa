// A struct passed by value holds a span of a vector that is gone.
#include "reactor.h"
#include <span>
using namespace rx;

struct Request {
  int id;
  std::span<const char> payload;
};
Fire send(Reactor &r, Request request) {
  co_await r.tick();
  read({request.payload.data(), request.payload.size()});
}
void submit(Reactor &r) {
  std::vector<char> bytes(80, 'b');
  send(r, {1, bytes}); // expect: dangling-argument
#if !BUG
  r.spin();
#endif
}
int main() {
  Reactor r;
  submit(r);
  r.spin();
}
