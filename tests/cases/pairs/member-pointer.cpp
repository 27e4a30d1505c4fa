// The coroutine is called through a member pointer, and by std::invoke.
#include "reactor.h"
using namespace rx;

struct Session {
  std::string name = text();
  Job<> run(Reactor &r) {
    co_await r.tick();
    read(name);
  }
};
void begin(Reactor &r, Job<> (Session::*entry)(Reactor &)) {
#if !BUG
  static
#endif
      Session session;
  r.launch((session.*entry)(r));                     // expect: dangling-argument
  r.launch(std::invoke(&Session::run, &session, r)); // expect: dangling-argument
}
int main() {
  Reactor r;
  begin(r, &Session::run);
  r.spin();
}
