// Correct uses of Asio that are close to a bug. They must give no finding.
#include <utility>

#include <boost/asio.hpp>
#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/asio/experimental/channel.hpp>
#include <boost/asio/experimental/parallel_group.hpp>
#include <map>

namespace asio = boost::asio;
using namespace asio::experimental::awaitable_operators;
using Channel = asio::experimental::channel<void(boost::system::error_code)>;

asio::awaitable<void> fill(std::string &text) {
  co_await asio::post(co_await asio::this_coro::executor, asio::use_awaitable);
  text += "x";
}
asio::awaitable<void> fill_and_tell(std::string &text, Channel &done) {
  co_await fill(text);
  co_await done.async_send({}, asio::use_awaitable);
}

asio::awaitable<void> joins(asio::ip::tcp::socket socket) {
  auto executor = co_await asio::this_coro::executor;
  std::string left, right;
  co_await (fill(left) && fill(right));
  co_await (fill(left) || fill(right));
  co_await asio::co_spawn(executor, fill(left), asio::use_awaitable);
  co_await asio::experimental::make_parallel_group(
      asio::co_spawn(executor, fill(left), asio::deferred),
      asio::co_spawn(executor, fill(right), asio::deferred))
      .async_wait(asio::experimental::wait_for_all(), asio::use_awaitable);
  auto writing = asio::async_write(socket, asio::buffer(left), asio::use_awaitable);
  co_await std::move(writing);
}

asio::awaitable<void> waits_for_a_message() {
  auto executor = co_await asio::this_coro::executor;
  std::string text;
  Channel done(executor);
  asio::co_spawn(executor, fill_and_tell(text, done), asio::detached);
  co_await done.async_receive(asio::use_awaitable);
}

void runs() {
  asio::io_context io;
  std::string text;
  asio::co_spawn(io, fill(text), asio::detached);
  asio::co_spawn(
      io, [&, copy = text]() mutable -> asio::awaitable<void> { co_await fill(copy); },
      asio::detached);
  io.run();
}

void blocks(asio::thread_pool &pool) {
  std::string text;
  asio::co_spawn(pool, fill(text), asio::use_future).get();
  auto pending = asio::co_spawn(pool, fill(text), asio::use_future);
  pending.wait();
}

void joins_the_pool() {
  std::string text;
  asio::thread_pool pool(2);
  asio::co_spawn(pool, fill(text), asio::detached);
  pool.join();
}

void may_never_run_its_loop(bool dry_run) {
  asio::io_context loop;
  std::string text;
  asio::co_spawn(loop, fill(text), asio::detached);
  if (dry_run)
    return;
  loop.run();
}

struct Requests {
  std::map<int, asio::steady_timer *> waiting;
  asio::awaitable<void> wait(int id) {
    asio::steady_timer answered(co_await asio::this_coro::executor, asio::steady_timer::time_point::max());
    waiting[id] = &answered;
    co_await answered.async_wait(asio::as_tuple(asio::use_awaitable));
  }
  void answer(int id) { waiting.extract(id).mapped()->cancel(); }
};

asio::awaitable<void> serve(asio::ip::tcp::socket socket) {
  co_await socket.async_wait(socket.wait_read, asio::deferred);
}
asio::awaitable<void> accepts(asio::ip::tcp::acceptor &acceptor) {
  for (;;) {
    asio::ip::tcp::socket socket = co_await acceptor.async_accept(asio::deferred);
    asio::co_spawn(acceptor.get_executor(), serve(std::move(socket)), asio::detached);
  }
}

auto resolve(asio::ip::tcp::resolver &resolver, int port) {
  return resolver.async_resolve("localhost", std::to_string(port), asio::use_awaitable);
}
