// A handler cannot await, so the exception's text is kept for after it.
#include "reactor.h"
#include <stdexcept>
using namespace rx;

Job<> reply(Reactor &r, std::string_view error) {
  co_await r.tick();
  read(error);
}
Job<> serve(Reactor &r) {
#if BUG
  std::string_view error;
#else
  std::string error;
#endif
  try {
    throw std::runtime_error(text());
  } catch (const std::exception &failure) {
    error = failure.what();
  }
  co_await reply(r, error); // expect: dangling-argument
}
int main() {
  Reactor r;
  r.finish(serve(r));
}
