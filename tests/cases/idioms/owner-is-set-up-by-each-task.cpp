// Tasks of two classes each connect a client of their own, and then use it.
#include "loom.h"
#include <memory>
extern loom::executor &pool;
struct Link {
  int sent = 0;
  loom::lazy<> send() {
    co_await loom::move_to{pool};
    ++sent;
  }
};
struct Client {
  std::unique_ptr<Link> link;
  loom::lazy<> connect() {
    co_await loom::move_to{pool};
    link = std::make_unique<Link>();
  }
};
struct Reader : std::enable_shared_from_this<Reader> {
  Client client;
  loom::stray run() {
    auto self = shared_from_this();
    co_await client.connect();
    co_await client.link->send();
  }
};
struct Writer : std::enable_shared_from_this<Writer> {
  Client client;
  loom::stray run() {
    auto self = shared_from_this();
    co_await client.connect();
    co_await client.link->send();
  }
};
void startReader() { std::make_shared<Reader>()->run(); }
void startWriter() { std::make_shared<Writer>()->run(); }
