// A reference to a thread's buffer is carried to another thread.
#include "reactor.h"
using namespace rx;

thread_local std::string scratch;
[[gnu::noinline]] bool is_mine(const std::string &buffer) {
  return &buffer == &scratch;
}
Fire format() {
#if BUG
  std::string &buffer = scratch; // expect: thread-local-across-suspend
#else
  std::string buffer = scratch;
#endif
  co_await NewThread{};
  buffer += "x";
  require(is_mine(buffer) == BUG);
}
int main() { format(); }
