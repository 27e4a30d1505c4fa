// A topic delivers a message to each subscriber in turn, waiting for every write.
// A new subscriber joins during a write and the list moves under the loop.
#include "loom.h"
#include <memory>
#include <string>
#include <vector>

struct Subscriber {
  loom::executor &io;
  std::vector<std::string> inbox;

  loom::lazy<> deliver(std::string message) {
    co_await loom::move_to{io};
    inbox.push_back(std::move(message));
  }
};

class Topic {
public:
  void subscribe(std::shared_ptr<Subscriber> who) { subscribers_.push_back(std::move(who)); }

  loom::lazy<> publish(std::string message) {
#if BUG
    for (auto subscriber : subscribers_)     // expect: unstable-borrow
      co_await subscriber->deliver(message); // expect: unstable-borrow
#else
    auto audience = subscribers_;
    for (auto subscriber : audience)
      co_await subscriber->deliver(message);
#endif
  }

private:
  std::vector<std::shared_ptr<Subscriber>> subscribers_;
};

static std::shared_ptr<Subscriber> join(Topic &topic, loom::executor &io) {
  auto subscriber = std::make_shared<Subscriber>(Subscriber{io, {}});
  topic.subscribe(subscriber);
  return subscriber;
}

int main() {
  loom::event_queue io;
  Topic topic;
  auto first = join(topic, io);
  auto second = join(topic, io);
  loom::launch(io, topic.publish("price changed"));
  io.submit([&] { join(topic, io); });
  io.pump();
  insist(first->inbox.size() == 1 && second->inbox.size() == 1);
}
