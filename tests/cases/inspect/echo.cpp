// An echo server on Asio, which recycles its frames. It prints its port.
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <cstdio>
#include <sys/prctl.h>

namespace asio = boost::asio;
using asio::ip::tcp;

asio::awaitable<void> echo_once(tcp::socket &socket) {
  char data[128];
  std::size_t size = co_await socket.async_read_some(asio::buffer(data), asio::use_awaitable); // @read
  co_await async_write(socket, asio::buffer(data, size), asio::use_awaitable);
}

asio::awaitable<void> echo(tcp::socket socket) {
  try {
    for (;;)
      co_await echo_once(socket); // @echo
  } catch (const std::exception &) {
  }
}

asio::awaitable<void> listen(tcp::acceptor &acceptor) {
  for (;;) {
    tcp::socket socket = co_await acceptor.async_accept(asio::use_awaitable); // @accept
    co_spawn(acceptor.get_executor(), echo(std::move(socket)), asio::detached);
  }
}

int main() {
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  asio::io_context context(1);
  tcp::acceptor acceptor(context, {asio::ip::address_v4::loopback(), 0});
  std::printf("%d\n", acceptor.local_endpoint().port());
  std::fflush(stdout);
  co_spawn(context, listen(acceptor), asio::detached);
  context.run();
}
