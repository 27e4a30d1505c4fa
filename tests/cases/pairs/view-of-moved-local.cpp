// `co_return` treats a local as an rvalue, and the promise makes a view of it.
#include "reactor.h"
using namespace rx;

struct Cache {
  std::string kept;
  Job<std::string_view> name(Reactor &r) {
    std::string fetched = text();
    co_await r.tick();
#if BUG
    co_return fetched; // expect: escaping-borrow
#else
    kept = std::move(fetched);
    co_return kept;
#endif
  }
};
Job<> run(Reactor &r, Cache &cache) {
  std::string_view name = co_await cache.name(r);
  read(name);
}
int main() {
  Reactor r;
  Cache cache;
  r.finish(run(r, cache));
}
