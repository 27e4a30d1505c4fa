// std::visit calls a lambda coroutine, whose closure is a temporary.
#include "reactor.h"
#include <variant>
using namespace rx;

Job<> handle(Reactor &r, std::variant<int, long> message) {
  auto handler = [&r, prefix = text()](auto) -> Job<> {
    co_await r.tick();
    read(prefix);
  };
#if BUG
  Job<> job = std::visit(decltype(handler)(handler), message); // expect: dangling-capture
#else
  Job<> job = std::visit(handler, message);
#endif
  co_await job;
}
int main() {
  Reactor r;
  r.finish(handle(r, 1));
}
