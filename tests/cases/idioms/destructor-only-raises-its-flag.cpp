// A flag that ends with its object tells no task of that end.
#include "kit.h"
#include <atomic>
using namespace kit;
Handles loop;
struct Connection {
  std::atomic<bool> released{false};
  int answers = 0;
  ~Connection() { released = true; }
  Detached answer() { co_await Turn(loop); ++answers; }
  void on_text() { answer(); } // expect: dangling-argument
};
struct Server {
  std::unique_ptr<Connection> connection;
  void on_close() { connection.reset(); }
};
