// An optional view is made from a temporary string.
#include "reactor.h"
using namespace rx;

Job<> label(Reactor &r, std::optional<std::string_view> caption) {
  co_await r.tick();
  read(*caption);
}
int main() {
  Reactor r;
  std::string kept = text();
#if BUG
  r.launch(label(r, text())); // expect: dangling-argument
#else
  r.launch(label(r, kept));
#endif
  r.spin();
}
