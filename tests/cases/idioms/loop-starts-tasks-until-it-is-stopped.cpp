// A loop that tests a member is no wait for the tasks that it starts, as far as their object goes.
#include "kit.h"
using namespace kit;
Handles loop;
struct Connection {
  bool closed = false;
  int answers = 0;
  Detached answer() { co_await Turn(loop); ++answers; }
  Lazy serve() { while (!closed) { co_await Turn(loop); answer(); } } // expect: dangling-argument
};
struct Server {
  std::unique_ptr<Connection> connection;
  void on_close() { connection.reset(); }
};
struct Crawler {
  int left = 3, running = 0;
  Detached fetch(const std::string &agent) { co_await Turn(loop); touch(agent); --running; }
  Lazy crawl() {
    std::string agent = word();
    while (left || running) {
      if (left) { --left; ++running; fetch(agent); }
      co_await Turn(loop);
    }
  }
};
Lazy crawl_once() { Crawler crawler; co_await crawler.crawl(); }
