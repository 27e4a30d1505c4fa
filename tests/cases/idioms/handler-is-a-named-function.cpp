// However a handler was put in its slot, an event ends when the slot returns.
#include "loom.h"
#include <string>
#include <string_view>
extern loom::event_queue jobs;
std::string receive();
void print(std::string_view);
loom::stray onText(const std::string &text) {
  co_await loom::move_to{jobs};
  print(text);
}
struct Listener {
  loom::stray onView(std::string_view text) {
    co_await loom::move_to{jobs};
    print(text);
  }
  loom::stray onCopy(std::string text, int) {
    co_await loom::move_to{jobs};
    print(text);
  }
};
struct Source {
  std::function<void(const std::string &)> named;
  std::function<void(std::string_view)> bound;
  std::function<void(const std::string &, int)> copying;
  void (*plain)(int, const std::string &);
  void emit() {
    named(receive()); // expect: dangling-argument
    bound(receive()); // expect: dangling-argument
    copying(receive(), 0);
    plain(0, receive()); // expect: dangling-argument
  }
};
void connect(Source &source, Listener &listener) {
  using namespace std::placeholders;
  source.named = onText;
  source.bound = std::bind(&Listener::onView, &listener, _1);
  source.copying = std::bind(&Listener::onCopy, &listener, _1, _2);
  source.plain = [](int, const std::string &text) { onText(text); };
}
