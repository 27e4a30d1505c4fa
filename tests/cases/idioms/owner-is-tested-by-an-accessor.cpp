// Safe: the owner is filled only while it is empty.
#include "loom.h"
#include <memory>
loom::event_queue io;
struct Pump {
  int turns = 0;
  loom::stray run() {
    co_await loom::move_to{io};
    ++turns;
  }
};
class Sink {
  std::unique_ptr<Pump> inner;
  bool isWired() const { return inner != nullptr; }

public:
  void wire() {
    if (isWired())
      return;
    inner = std::make_unique<Pump>();
    inner->run();
  }
};
void wireLater(Sink &sink) {
  io.submit([&] { sink.wire(); });
}
