// errno is a thread-local too.
#include "reactor.h"
#include <cerrno>
using namespace rx;

Fire probe() {
  errno = 7;
#if BUG
  int *status = &errno; // expect: thread-local-across-suspend
#else
  int saved = errno, *status = &saved;
#endif
  co_await NewThread{};
  *status = 0;
}
int main() {
  probe();
  require(errno == 7);
}
