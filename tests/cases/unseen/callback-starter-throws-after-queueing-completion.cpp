// An adapter turns a callback API into an awaitable. The starter queues the callback and then throws.
// The exception resumes the coroutine, and the queued callback resumes it a second time.
#include "loom.h"
#include <memory>
#include <stdexcept>

template <typename T, typename Starter> class callback_awaiter {
  Starter starter;
  T result{};

public:
  explicit callback_awaiter(Starter s) : starter(std::move(s)) {}
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
#if BUG
    starter([this, h](T value) { // expect: double-resume
      result = std::move(value);
      h.resume(); // expect: double-resume
    });
#else
    auto failed = std::make_shared<bool>(false);
    try {
      starter([this, h, failed](T value) {
        if (*failed)
          return;
        result = std::move(value);
        h.resume();
      });
    } catch (...) {
      *failed = true;
      throw;
    }
#endif
  }
  T await_resume() { return std::move(result); }
};

template <typename T, typename Starter> auto from_callback(Starter s) {
  return callback_awaiter<T, Starter>(std::move(s));
}

struct resolver {
  loom::executor &loop;
  int quota;
  void lookup(std::string host, std::function<void(int)> done) {
    loop.submit([host, done] { done(weigh(host)); });
    if (--quota < 0)
      throw std::runtime_error("over quota"); // expect: double-resume
  }
};

loom::lazy<> connect_to(resolver &names, std::string host, int &failures) {
  try {
    int address = co_await from_callback<int>([&](auto done) { names.lookup(host, done); }); // expect: double-resume
    insist(address > 0);
  } catch (const std::runtime_error &) {
    ++failures;
  }
}

int main() {
  loom::event_queue loop;
  resolver names{loop, 1};
  int failures = 0;
  loom::launch(loop, connect_to(names, long_word('a'), failures));
  loom::launch(loop, connect_to(names, long_word('b'), failures));
  loop.pump();
  insist(failures == 1);
}
