// A task that one call starts and waits for runs beside no other task of its caller's.
#include "kit.h"
using namespace kit;
Handles loop;
Detached drive(Lazy work, std::latch &done) {
  co_await work;
  done.count_down();
}
void block_on(Lazy &&work) {
  std::latch done(1);
  drive(std::move(work), done);
  done.wait();
}
struct Client {
  std::string body, log;
  Lazy save() {
    std::string_view text = body;
    std::string_view line = log; // expect: unstable-borrow
    co_await Turn(loop);
    touch(text);
    touch(line); // expect: unstable-borrow
  }
  Lazy read() {
    co_await Turn(loop);
    body.append("more");
  }
  Lazy note() {
    co_await Turn(loop);
    log.append("more");
  }
};
void saves(Client &client) { launch(loop, client.save()); }
void notes(Client &client) { launch(loop, client.note()); }
void reads() {
  Client own;
  block_on(own.read());
}
int main() {}
