// A chat bot queues commands as functions that return tasks, and spawns them each tick.
// It pops each function straight away, taking the captures from under the new task.
#include "mini_coro.h"
#include <deque>
#include <functional>

class CommandQueue {
public:
  using Command = std::function<Task<>()>;

  void post(Command command) { pending_.push_back(std::move(command)); }

  void tick() {
    while (!pending_.empty()) {
      Command command = std::move(pending_.front());
      pending_.pop_front();
#if BUG
      spawn(command()); // expect: dangling-capture
#else
      spawn(run(std::move(command)));
#endif
    }
  }

private:
  static Task<> run(Command command) { co_await command(); }
  std::deque<Command> pending_;
};

class Bot {
public:
  void on_join(std::string nick) {
    commands.post([this, nick]() -> Task<> {
      co_await say("welcome, " + nick); // expect: dangling-capture
      co_await say("please read the rules");
    });
  }

  CommandQueue commands;
  std::vector<std::string> transcript;

private:
  Task<> say(std::string line) {
    co_await yield();
    transcript.push_back(std::move(line));
  }
};

int main() {
  Bot bot;
  bot.on_join("a_rather_long_nickname");
  bot.commands.tick();
  run_all();
  check(bot.transcript.size() == 2);
  check(bot.transcript[0] == "welcome, a_rather_long_nickname");
}
