// A write for an absent replica is logged in the background under a gate.
// The coroutine lambda given to the gate is destroyed as soon as it first suspends.
#include "tide.h"

template <typename F> tide::eventual<> with_gate(tide::turnstile &gate, F &&work) {
  auto ticket = gate.try_enter();
  insist(ticket.has_value());
  return std::forward<F>(work)().afterwards([held = std::move(*ticket)] {});
}

struct mutation {
  std::string bytes;
};

struct hint_log {
  int written = 0;
  tide::eventual<> append(std::string entry) {
    co_await tide::pause();
    written += weigh(entry);
  }
};

class endpoint_hints {
  tide::turnstile gate;
  std::shared_ptr<hint_log> log;

  tide::eventual<std::shared_ptr<hint_log>> open_log() {
    if (!log) {
      co_await tide::pause(2);
      log = std::make_shared<hint_log>();
    }
    co_return log;
  }
  tide::eventual<> write_hint(std::shared_ptr<const mutation> change) {
    auto target = co_await open_log();
    co_await target->append(change->bytes);
    --in_progress;
  }

public:
  int in_progress = 0;

  bool store(std::shared_ptr<const mutation> change) {
    ++in_progress;
#if BUG
    (void)with_gate(gate, [this, change = std::move(change)]() -> tide::eventual<> { // expect: dangling-capture
      auto target = co_await open_log();
      co_await target->append(change->bytes); // expect: dangling-capture
      --in_progress;
    });
#else
    (void)with_gate(gate, [this, change = std::move(change)] { return write_hint(change); });
#endif
    return true;
  }
  tide::eventual<> stop() { return gate.shut(); }
};

int main() {
  endpoint_hints hints;
  insist(hints.store(std::make_shared<mutation>(long_word())));
  tide::finish(hints.stop());
  insist(hints.in_progress == 0);
}
