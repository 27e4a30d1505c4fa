// Each launched job borrows a variable that ends with its turn of the loop.
#include "reactor.h"
using namespace rx;

#if BUG
Job<> show(Reactor &r, const std::string &line) {
#else
Job<> show(Reactor &r, std::string line) {
#endif
  co_await r.tick();
  read(line);
}
int main() {
  Reactor r;
  for (int i = 0; i < 3; ++i) {
    std::string line = text();
    r.launch(show(r, line)); // expect: dangling-argument
  }
  r.spin();
}
