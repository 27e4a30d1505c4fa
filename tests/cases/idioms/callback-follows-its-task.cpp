// What a completion callback starts comes after the task that it was given with.
#include "loom.h"
#include <string>
extern loom::executor &pool;
void use(const char *);
struct Client {
  std::string body;
  loom::lazy<> get() {
    co_await loom::move_to{pool};
    body.reserve(100);
    const char *start = body.data();
    co_await loom::move_to{pool};
    use(start);
  }
};
loom::stray again(Client &client) { co_await client.get(); }
template <typename Callback> loom::stray run(loom::lazy<> work, Callback done) {
  co_await work;
  done();
}
template <typename Callback> void start(loom::lazy<> work, Callback done) {
  run(std::move(work), done);
}
void oneAfterTheOther(loom::event_queue &loop) {
  Client client;
  start(client.get(), [&] { again(client); });
  loop.pump();
}
