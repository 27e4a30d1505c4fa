// The result is a closure that refers to a local.
#include "reactor.h"
using namespace rx;

Job<std::function<void()>> prepare(Reactor &r) {
  std::string page = text();
  co_await r.tick();
#if BUG
  co_return [&page] { read(page); }; // expect: escaping-borrow
#else
  co_return [page] { read(page); };
#endif
}
Job<> run(Reactor &r) {
  std::function<void()> print = co_await prepare(r);
  print();
}
int main() {
  Reactor r;
  r.finish(run(r));
}
