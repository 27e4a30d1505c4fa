// A callback that returns nothing drops the lazy task of a function, bound or not.
#include "loom.h"
loom::event_queue io;
loom::lazy<> refresh() { co_return; }
loom::stray refreshNow() { co_return; }
struct Cache {
  loom::lazy<> evict() { co_return; }
};
void post(Cache &cache) {
  io.submit(refresh);                          // expect: unawaited-task
  io.submit(std::bind(&Cache::evict, &cache)); // expect: unawaited-task
  io.submit(refreshNow);
}
