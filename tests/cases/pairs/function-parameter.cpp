// The std::function that holds the closure is a parameter of the launcher.
#include "reactor.h"
using namespace rx;

Job<> own(std::function<Job<>()> body) { co_await body(); }
void begin(Reactor &r, std::function<Job<>()> body) {
#if BUG
  r.launch(body()); // expect: dangling-capture
#else
  r.launch(own(std::move(body)));
#endif
}
int main() {
  Reactor r;
  begin(r, [&r, note = text()]() -> Job<> {
    co_await r.tick();
    read(note);
  });
  r.spin();
}
