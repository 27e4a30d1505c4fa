// A consumer makes the acknowledgement's task up front, as it would with an eager future, and
// awaits it last. The shortcut for duplicates returns first, so they are never acknowledged.
#include "mini_coro.h"
#include <set>

struct Delivery {
  int tag;
  int message;
};

class Broker {
  std::set<int> unacknowledged;

public:
  Delivery deliver(int tag, int message) {
    unacknowledged.insert(tag);
    return {tag, message};
  }
  Task<> acknowledge(int tag) {
    co_await yield();
    unacknowledged.erase(tag);
  }
  bool drained() const { return unacknowledged.empty(); }
};

class Consumer {
  Broker &broker;
  std::set<int> seen;
  Task<> index(int message) {
    co_await yield();
    seen.insert(message);
  }

public:
  explicit Consumer(Broker &b) : broker(b) {}
  Task<> handle(Delivery delivery) {
    auto receipt = broker.acknowledge(delivery.tag); // expect: unawaited-task
    if (seen.contains(delivery.message)) {
#if !BUG
      co_await receipt;
#endif
      co_return; // expect: unawaited-task
    }
    co_await index(delivery.message);
    co_await receipt;
  }
};

int main() {
  Broker broker;
  Consumer consumer(broker);
  sync_wait(consumer.handle(broker.deliver(1, 40)));
  sync_wait(consumer.handle(broker.deliver(2, 40)));
  check(broker.drained());
}
