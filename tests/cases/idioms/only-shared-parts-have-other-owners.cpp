// A shared pointer among an object's members says nothing of who owns the object, or its other members.
#include "loom.h"
#include <memory>
#include <vector>
extern loom::executor &pool;
struct Socket {
  int sent = 0;
  loom::lazy<> send() { ++sent; co_return; }
};
struct Link { std::shared_ptr<Socket> socket; };
struct Writer {
  explicit Writer(std::shared_ptr<Socket> to) { link.socket = to; }
  Link link;
  std::unique_ptr<Socket> spare;
  int written = 0;
  loom::lazy<> write() { ++written; co_return; }
};
std::unique_ptr<Writer> make_one(std::shared_ptr<Socket> to) { return std::make_unique<Writer>(to); }
std::shared_ptr<Writer> make_first(std::shared_ptr<Socket> to) {
  auto writer = std::make_shared<Writer>(to);
  return writer;
}
Writer make_value(std::shared_ptr<Socket> to) { return Writer(to); }

loom::lazy<> unique(std::shared_ptr<Socket> &to) { auto writer = make_one(to); return writer->write(); } // expect: dangling-argument
loom::lazy<> shared(std::shared_ptr<Socket> &to) { auto writer = make_first(to); return writer->write(); } // expect: dangling-argument
loom::lazy<> parameter(std::unique_ptr<Writer> writer) { return writer->write(); } // expect: dangling-argument
loom::lazy<> member(std::shared_ptr<Socket> &to) { auto writer = make_value(to); return writer.spare->send(); } // expect: dangling-argument

loom::lazy<> unique_part(std::shared_ptr<Socket> &to) { auto writer = make_one(to); return writer->link.socket->send(); }
loom::lazy<> shared_part(std::shared_ptr<Socket> &to) { auto writer = make_first(to); return writer->link.socket->send(); }
loom::lazy<> value_part(std::shared_ptr<Socket> &to) { auto writer = make_value(to); return writer.link.socket->send(); }

struct Session : std::enable_shared_from_this<Session> {
  explicit Session(std::shared_ptr<Socket> to) : socket(to) {}
  std::shared_ptr<Socket> socket;
  int turns = 0;
  loom::stray read(std::shared_ptr<Session>) { co_await loom::move_to{pool}; ++turns; }
  loom::stray tick() { co_await loom::move_to{pool}; ++turns; }
  void start() {
    tick(); // expect: dangling-argument
    read(shared_from_this());
  }
};
void accept(std::shared_ptr<Socket> &to) { std::make_shared<Session>(to)->start(); }

struct Tree : std::vector<Tree> { std::shared_ptr<Socket> socket; };
loom::lazy<> branch(Tree tree) { return tree.front().socket->send(); }
