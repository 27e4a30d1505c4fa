// The coroutine is called through a function pointer.
#include "reactor.h"
#include <map>
using namespace rx;

Job<> echo(Reactor &r, std::string_view request) {
  co_await r.tick();
  read(request);
}
std::map<int, Job<> (*)(Reactor &, std::string_view)> routes{{0, echo}};
Job<> own(Reactor &r, int route, std::string request) { co_await routes[route](r, request); }
void dispatch(Reactor &r, int route) {
  std::string request = text();
#if BUG
  r.launch(routes[route](r, request)); // expect: dangling-argument
#else
  r.launch(own(r, route, request));
#endif
}
int main() {
  Reactor r;
  dispatch(r, 0);
  r.spin();
}
