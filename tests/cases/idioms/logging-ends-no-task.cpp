// A logger's listeners, hook and thread resume no coroutine, but a queue of callbacks may.
#include "loom.h"
#include <condition_variable>
#include <map>
#include <memory>
#include <string>
#include <vector>
extern loom::event_queue jobs;
void print(const std::string &);
struct Log {
  std::vector<std::function<void(const std::string &)>> listeners, waiters;
  void (*hook)(int level, const char *text);
  std::condition_variable written;
  void write(const std::string &text) {
    for (auto &each : listeners)
      each(text);
    hook(1, text.c_str());
    written.notify_one();
  }
  void answer(const std::string &text) {
    for (auto &each : waiters)
      each(text);
    waiters.clear();
  }
} journal;
loom::stray show(const std::string &text) {
  co_await loom::move_to{jobs};
  print(text);
}
void logs() {
  std::string text;
  show(text); // expect: dangling-argument
  journal.write("started");
}
void answers() {
  std::string text;
  show(text);
  journal.answer("done");
}
struct Answering { ~Answering() { journal.answer("gone"); } };
void mayHoldOneThatAnswers(std::unique_ptr<Answering> &given) {
  std::string text;
  std::unique_ptr<Answering> held = std::move(given);
  show(text); // expect: dangling-argument
}
struct Session {
  int turns = 0;
  ~Session() { journal.write("closed"); }
  loom::stray run() {
    co_await loom::move_to{jobs};
    ++turns;
  }
  void start() { run(); } // expect: dangling-argument
};
struct Server {
  std::map<int, std::unique_ptr<Session>> sessions;
  void close(int id) { sessions.erase(id); }
};
