// A router calls detached coroutine handlers with an event on its own stack.
// One handler takes it by reference, and replies to it after a request.
#include "loom.h"
#include <vector>

struct Chat {
  loom::event_queue net;
  std::vector<std::string> posted;
  loom::lazy<int> roll() {
    co_await loom::move_to{net};
    co_return 4;
  }
};

struct Message {
  Chat *chat;
  std::string channel;
  std::string text;
  void reply(std::string answer) const {
    chat->posted.push_back(channel + ": " + answer);
  }
};

template <typename Event> class Router {
  std::vector<std::function<loom::stray(const Event &)>> handlers;

public:
  template <typename F> void attach(F handler) {
    handlers.emplace_back(std::move(handler));
  }
  void call(const Event &event) const {
    for (const auto &handler : handlers)
      handler(event);
  }
};

void on_packet(Chat &chat, const Router<Message> &router, std::string text) {
  Message event{&chat, long_word('c'), std::move(text)};
  router.call(event);
}

int main() {
  Chat chat;
  Router<Message> messages;
#if BUG
  messages.attach([](const Message &event) -> loom::stray {
#else
  messages.attach([](Message event) -> loom::stray {
#endif
    if (event.text != "!dice")
      co_return;
    int pips = co_await event.chat->roll();
    event.reply(std::to_string(pips));
  });
  on_packet(chat, messages, "!dice");
  chat.net.pump();
  insist(chat.posted.size() == 1);
}
