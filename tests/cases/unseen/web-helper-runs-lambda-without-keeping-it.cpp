// A web framework's helper starts a coroutine lambda from an ordinary handler.
// It keeps the task but not the lambda, so the captures are gone when the timer fires.
#include "loom.h"
#include <map>
#include <memory>

struct request {
  std::string user;
};
using request_ptr = std::shared_ptr<request>;
using responder = std::function<void(int)>;

inline loom::event_queue &app_loop() {
  static loom::event_queue loop;
  return loop;
}
loom::lazy<> sleep_a_while() { co_await loom::move_to{app_loop()}; }

template <typename Coro> void run_async(Coro &&body) {
#if BUG
  auto driver = [](loom::lazy<> work) -> loom::stray { co_await work; };
  driver(body()); // expect: dangling-capture
#else
  auto driver = [](std::decay_t<Coro> kept) -> loom::stray { co_await kept(); };
  driver(std::forward<Coro>(body));
#endif
}

class router {
  std::map<std::string, std::function<void(const request_ptr &, responder &&)>> routes;

public:
  template <typename H> void add(std::string path, H handler) { routes[path] = std::move(handler); }
  void serve(const std::string &path, request_ptr incoming, responder reply) {
    routes.at(path)(incoming, std::move(reply));
  }
};

void greet_later(const request_ptr &incoming, responder &&reply) {
  run_async([name = incoming->user, reply = std::move(reply)]() -> loom::lazy<> { // expect: dangling-capture
    co_await sleep_a_while();
    reply(weigh(name)); // expect: dangling-capture
  });
}

int main() {
  router routes;
  routes.add("/greet", greet_later);
  int answer = 0;
  routes.serve("/greet", std::make_shared<request>(long_word()), [&](int v) { answer = v; });
  app_loop().pump();
  insist(answer == weigh(long_word()));
}
