// A constructor stores a job that borrows its by-value parameter.
#include "reactor.h"
using namespace rx;

Job<> warm(Reactor &r, const std::string &path) {
  co_await r.tick();
  read(path);
}
struct Cache {
  std::string kept;
  Job<> loading;
#if BUG
  Cache(Reactor &r, std::string path) : loading(warm(r, path)) {} // expect: dangling-argument
#else
  Cache(Reactor &r, std::string path) : kept(path), loading(warm(r, kept)) {}
#endif
};
int main() {
  Reactor r;
  Cache cache(r, text());
  r.finish(std::move(cache.loading));
}
