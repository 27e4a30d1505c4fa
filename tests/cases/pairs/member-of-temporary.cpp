// A member coroutine is called on an object that dies at the semicolon.
#include "reactor.h"
using namespace rx;

struct Report {
  std::string body = text();
  Job<> print(Reactor &r) const {
    co_await r.tick();
    read(body);
  }
};
int main() {
  Reactor r;
#if BUG
  r.launch(Report{}.print(r)); // expect: dangling-argument
  r.spin();
#else
  r.finish(Report{}.print(r));
#endif
}
