// A member's destructor finishes the tasks, so the order of declarations decides.
#include "reactor.h"
using namespace rx;

struct Nursery {
  Reactor reactor;
  ~Nursery() { reactor.spin(); }
};
struct Service {
  Nursery nursery;
};
Job<> print(Reactor &r, const std::string &line) {
  co_await r.tick();
  read(line);
}
void serve() {
#if BUG
  Service service;
  std::string line = text();
#else
  std::string line = text();
  Service service;
#endif
  Reactor &r = service.nursery.reactor;
  r.launch(print(r, line)); // expect: dangling-argument
}
int main() { serve(); }
