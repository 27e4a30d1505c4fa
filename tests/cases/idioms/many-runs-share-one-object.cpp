// Runs of one coroutine meet in its object if the program makes only one, and not otherwise.
#include "loom.h"
#include <string>
#include <vector>
loom::event_queue io;
struct Registry {
  std::vector<std::string> names;
  Registry() { names.emplace_back(); }
  loom::lazy<> greet() {
    const std::string &last = names.back(); // expect: unstable-borrow
    co_await loom::move_to{io};
    names.push_back(last + "!");
  }
  void listen() {
    io.submit([this] { loom::launch(io, greet()); });
  }
};
struct Parser {
  std::vector<std::string> words;
  Parser() { words.emplace_back(); }
  loom::lazy<> next() {
    const std::string &last = words.back();
    co_await loom::move_to{io};
    words.push_back(last + "!");
  }
};
loom::lazy<> session() {
  Parser parser;
  co_await parser.next();
}
int main() {
  Registry registry;
  for (int index = 0; index < 2; ++index) {
    registry.listen();
    loom::launch(io, session());
  }
  io.pump();
}
