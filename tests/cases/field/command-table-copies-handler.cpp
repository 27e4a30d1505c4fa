// A chat bot copies a command's handler out of its table, calls it and launches the task.
// The copy holds the captures, and it goes out of scope before the task has run.
#include "loom.h"
#include <map>

loom::event_queue io;
using Handler = std::function<loom::lazy<>(std::string)>;

class Bot {
  std::map<std::string, Handler> commands;
  Handler find(const std::string &name) const {
    auto it = commands.find(name);
    return it == commands.end() ? Handler() : it->second;
  }
  static loom::lazy<> invoke(Handler handler, std::string text) { co_await handler(std::move(text)); }

public:
  void command(std::string name, Handler h) { commands[std::move(name)] = std::move(h); }
  void message(const std::string &name, std::string text) {
    Handler handler = find(name);
    if (!handler)
      return;
#if BUG
    loom::launch(io, handler(std::move(text))); // expect: dangling-capture
#else
    loom::launch(io, invoke(std::move(handler), std::move(text)));
#endif
  }
};

int replied = 0;
void install(Bot &bot, std::string greeting) {
  bot.command("hello", [greeting](std::string who) -> loom::lazy<> { // expect: dangling-capture
    co_await loom::move_to{io};
    replied += weigh(greeting) + weigh(who); // expect: dangling-capture
  });
}

int main() {
  Bot bot;
  install(bot, long_word('g'));
  bot.message("hello", "ada");
  io.pump();
  insist(replied > 0);
}
