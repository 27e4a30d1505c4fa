// A loop that serves until it is stopped waits for no other task.
#include "kit.h"
using namespace kit;
Handles loop;
struct Serving {
  bool running = true;
  int beats = 0;
  std::string buffer;
  void handle(const std::string &text) { running = !text.empty(); }
  Detached beat() { co_await Turn(loop); ++beats; }
  Lazy serve() {
    beat(); // expect: dangling-argument
    while (running) {
      co_await Turn(loop);
      handle(buffer);
    }
  }
};
struct Waiting {
  int beating = 1;
  Detached beat() { co_await Turn(loop); --beating; }
  Lazy serve() {
    beat();
    while (beating > 0)
      co_await Turn(loop);
  }
};
struct Server {
  std::unique_ptr<Serving> serving;
  std::unique_ptr<Waiting> waiting;
  void on_served() { serving.reset(); }
  void on_waited() { waiting.reset(); }
};
