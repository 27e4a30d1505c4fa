// What a task may touch after a wait that its object's end has cancelled.
#include <asio/as_tuple.hpp>
#include <asio/bind_cancellation_slot.hpp>
#include <asio/co_spawn.hpp>
#include <asio/deferred.hpp>
#include <asio/detached.hpp>
#include <asio/io_context.hpp>
#include <asio/redirect_error.hpp>
#include <asio/steady_timer.hpp>
#include <asio/use_awaitable.hpp>
#include <deque>
#include <map>
using asio::awaitable, asio::co_spawn, asio::detached, asio::use_awaitable;
asio::any_io_executor here;
awaitable<void> io();
void use(int);

namespace tested {
struct Watched {
  asio::steady_timer timer{here};
  bool stopped = false;
  int ticks = 0;
  awaitable<void> member_first() {
    asio::error_code error;
    co_await timer.async_wait(asio::redirect_error(use_awaitable, error));
    if (stopped || error)
      co_return;
  }
  awaitable<void> error_first() {
    asio::error_code error;
    co_await timer.async_wait(asio::redirect_error(use_awaitable, error));
    if (error || stopped)
      co_return;
    ++ticks;
  }
  awaitable<void> member_first_in_loop() {
    asio::error_code error;
    while (!stopped && !error)
      co_await timer.async_wait(asio::redirect_error(use_awaitable, error));
  }
  awaitable<void> error_first_in_loop() {
    asio::error_code error;
    while (!error && !stopped)
      co_await timer.async_wait(asio::redirect_error(use_awaitable, error));
  }
  awaitable<void> rules_out_cancelling() {
    auto [error] = co_await timer.async_wait(asio::as_tuple(use_awaitable));
    if (error == asio::error::operation_aborted)
      co_return;
    if (error)
      stopped = true;
  }
  awaitable<void> rules_out_another() {
    auto [error] = co_await timer.async_wait(asio::as_tuple(use_awaitable));
    if (error != asio::error::eof)
      stopped = true;
  }
  void start() {
    co_spawn(here, member_first(), detached); // expect: dangling-argument
    co_spawn(here, error_first(), detached);
    co_spawn(here, member_first_in_loop(), detached); // expect: dangling-argument
    co_spawn(here, error_first_in_loop(), detached);
    co_spawn(here, rules_out_cancelling(), detached);
    co_spawn(here, rules_out_another(), detached); // expect: dangling-argument
  }
};
std::map<int, std::unique_ptr<Watched>> all;
void on_close(int key) { all.erase(key); }
} // namespace tested

namespace destructor {
struct Session {
  asio::steady_timer timer{here};
  asio::cancellation_signal stop;
  int ticks = 0;
  ~Session() {
    timer.cancel();
    stop.emit(asio::cancellation_type::all);
  }
  awaitable<void> tick() { co_await io(); ++ticks; }
  awaitable<void> tock() { co_await io(); --ticks; }
  void start_bound() {
    co_spawn(here, tick(), asio::bind_cancellation_slot(stop.slot(), detached));
  }
  void start_unbound() {
    co_spawn(here, tock(), detached); // expect: dangling-argument
  }
};
std::map<int, std::unique_ptr<Session>> all;
void on_close(int key) { all.erase(key); }
} // namespace destructor

namespace handlers {
struct Job {
  int steps = 0;
  awaitable<void> run() { co_await io(); ++steps; }
};
struct Runner {
  std::unique_ptr<Job> ended_by_handler;
  std::map<int, std::string> by_handler;
  awaitable<void> show(int key) {
    const std::string &text = by_handler.at(key);
    co_await io();
    use(text[0]);
  }
  void start(int key) {
    co_spawn(here, ended_by_handler->run(),
             [this](std::exception_ptr) { ended_by_handler.reset(); });
    co_spawn(here, show(key), [this, key](std::exception_ptr) { by_handler.erase(key); });
  }
};
struct Upload {
  int steps = 0;
  awaitable<void> run() { co_await io(); ++steps; }
};
struct Uploader {
  std::unique_ptr<Upload> upload;
  int finished = 0;
  void start() {
    co_spawn(here, upload->run(), [this](std::exception_ptr) { ++finished; }); // expect: dangling-argument
  }
  void on_abort() { upload.reset(); }
};
awaitable<void> read(const std::string &text) { co_await io(); use(text[0]); }
awaitable<void> only_logs(int id) {
  std::string text = "text";
  co_spawn(here, read(text), [id](std::exception_ptr) { use(id); }); // expect: escaping-borrow
  co_await io();
}
} // namespace handlers

namespace tokens {
awaitable<void> work() { co_await io(); }
void forgotten() {
  co_spawn(here, work(), asio::deferred); // expect: unawaited-task
}
awaitable<void> awaited() { co_await co_spawn(here, work(), asio::deferred); }
} // namespace tokens

namespace queued {
struct Outbox {
  struct Request {
    asio::steady_timer *done;
    bool *sent;
  };
  std::deque<Request> answered;
  std::vector<Request> logged;
  awaitable<bool> send() {
    bool sent = false;
    asio::steady_timer done(here);
    answered.push_back({&done, &sent});
    co_await done.async_wait(asio::as_tuple(use_awaitable));
    co_return sent;
  }
  awaitable<void> log() {
    bool sent = false;
    logged.push_back({nullptr, &sent}); // expect: escaping-borrow
    co_await io();
  }
  void answer() {
    Request next = answered.front();
    answered.pop_front();
    *next.sent = true;
    next.done->cancel();
  }
};
} // namespace queued

namespace captured {
struct Peer {
  int pings = 0;
  awaitable<void> ping() { co_await io(); ++pings; }
};
std::map<int, std::shared_ptr<Peer>> accepted;
void on_close(int key) { accepted.erase(key); }
void has_its_own(asio::io_context &loop) {
  auto own = std::make_shared<Peer>();
  asio::post(loop, [&] { co_spawn(loop, own->ping(), detached); });
  loop.run();
}
} // namespace captured
