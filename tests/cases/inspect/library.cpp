// Built as a shared library. It has a static coroutine of the same name as one in parked.cpp.
#include "lazy.h"

[[gnu::noinline]] static Task twin() {
  co_await Park{}; // @library_twin
}

Task relay(int) {
  co_await twin(); // @relay
}
