// A search box keeps one task, and each keystroke replaces it. The old task's awaiter has given
// the HTTP client a callback that holds its handle, and that callback still runs.
#include "loom.h"
#include <memory>

class Http {
  loom::executor &loop;

public:
  explicit Http(loom::executor &e) : loop(e) {}
  void get(std::string url, std::function<void(int)> done) {
    loop.submit([url = std::move(url), done = std::move(done)] { done(weigh(url)); });
  }
};

class Fetch {
  struct State {
    std::coroutine_handle<> waiter;
    int hits = 0;
  };
  Http &http;
  std::string url;
  std::shared_ptr<State> state = std::make_shared<State>();

public:
  Fetch(Http &h, std::string u) : http(h), url(std::move(u)) {}
#if !BUG
  ~Fetch() { state->waiter = nullptr; }
#endif
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    state->waiter = h; // expect: resume-after-destroy
    http.get(url, [shared = state](int hits) {
      shared->hits = hits;
      if (shared->waiter)
        shared->waiter.resume(); // expect: resume-after-destroy
    });
  }
  int await_resume() const { return state->hits; }
};

class SearchBox {
  Http &http;
  loom::lazy<> pending;
  loom::lazy<> search(std::string text) { shown = co_await Fetch(http, std::move(text)); }

public:
  int shown = 0;
  explicit SearchBox(Http &h) : http(h) {}
  void changed(std::string text) {
    pending = search(std::move(text)); // expect: resume-after-destroy
    pending.kick();
  }
};

int main() {
  loom::event_queue loop;
  Http http(loop);
  SearchBox box(http);
  box.changed("c");
  box.changed("co");
  loop.pump();
  insist(box.shown == weigh("co"));
}
