// An awaiter, and no task, holds the view.
#include "reactor.h"
using namespace rx;

struct Write : std::suspend_never {
  std::string_view bytes;
  void await_resume() { read(bytes); }
};
Write write(std::string_view bytes) { return {{}, bytes}; }
Fire run() {
#if BUG
  auto pending = write(text()); // expect: dangling-argument
  co_await pending;
#else
  co_await write(text());
#endif
}
int main() { run(); }
