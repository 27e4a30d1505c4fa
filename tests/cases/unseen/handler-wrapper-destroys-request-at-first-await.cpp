// A server wraps coroutine handlers in a fire-and-forget task and drops the task object.
// A leak fix made that object destroy its frame, so any handler that waits is freed in mid-query.
#include "loom.h"
#include <memory>

class async_task {
public:
  struct promise_type {
    async_task get_return_object() { return async_task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_never initial_suspend() noexcept { return {}; }
#if BUG
    std::suspend_always final_suspend() noexcept { return {}; }
#else
    std::suspend_never final_suspend() noexcept { return {}; }
#endif
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
  async_task(const async_task &) = delete;
#if BUG
  ~async_task() { frame.destroy(); } // expect: resume-after-destroy
#endif

private:
  explicit async_task(std::coroutine_handle<> h) : frame(h) {}
  std::coroutine_handle<> frame;
};

using reply_callback = std::function<void(int)>;

struct binder_base {
  virtual void handle(std::string path, reply_callback reply) = 0;
  virtual ~binder_base() = default;
};

template <typename Handler> class binder final : public binder_base {
  Handler handler;
  async_task invoke(std::string path, reply_callback reply) { reply(co_await handler(std::move(path))); }

public:
  explicit binder(Handler h) : handler(std::move(h)) {}
  void handle(std::string path, reply_callback reply) override {
    invoke(std::move(path), std::move(reply)); // expect: resume-after-destroy
  }
};

template <typename Handler> std::unique_ptr<binder_base> bind_handler(Handler h) {
  return std::make_unique<binder<Handler>>(std::move(h));
}

inline loom::event_queue database;

loom::lazy<int> show_user(std::string path) {
  co_await loom::move_to{database};
  co_return weigh(path) > 0 ? 200 : 404;
}

int main() {
  auto route = bind_handler(&show_user);
  int status = 0;
  route->handle(long_word(), [&](int code) { status = code; });
  database.pump();
  insist(status == 200);
}
