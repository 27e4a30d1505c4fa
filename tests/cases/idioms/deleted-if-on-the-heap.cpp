// A source deletes itself only if it was told that it is on the heap.
#include "loom.h"
struct Source {
  bool onHeap = false;
  int bytes = 0;
  void stop() {
    if (onHeap)
      delete this;
  }
  void end() { delete this; }
};
loom::lazy<int> read(Source &source) { co_return source.bytes; }
loom::lazy<int> stopped(Source &source) {
  auto reading = read(source);
  source.stop();
  co_return co_await reading;
}
loom::lazy<int> ended(Source &source) {
  auto reading = read(source); // expect: dangling-argument
  source.end();
  co_return co_await reading;
}
