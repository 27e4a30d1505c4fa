// A buffer is lent to a read. Another operation that resizes it is a rival only if some task calls that.
#include "kit.h"
using namespace kit;
Handles loop;
Lazy fill(std::string_view into) { co_await Turn(loop); touch(into); }
struct Link {
  std::string quiet, busy;
  Lazy receive() { co_await fill({quiet.data(), 4}); }
  Lazy greet() { co_await Turn(loop); quiet.resize(100); }
  Lazy listen() { co_await fill({busy.data(), 4}); } // expect: unstable-borrow
  Lazy grow() { co_await Turn(loop); busy.resize(100); }
  void start() { launch(loop, receive()); launch(loop, listen()); }
  void tick() { launch(loop, grow()); }
};
