// A std::jthread's end waits for the loop that it runs.
#include "reactor.h"
using namespace rx;

Job<> print(Reactor &r, const std::string &line) {
  co_await r.tick();
  read(line);
}
void serve(Reactor &r) {
  std::string line = text();
  r.launch(print(r, line)); // expect: dangling-argument
#if !BUG
  std::jthread worker([&r] { r.spin(); });
#endif
}
int main() {
  Reactor r;
  serve(r);
  r.spin();
}
