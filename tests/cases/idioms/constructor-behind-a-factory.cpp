// make_unique, make_shared and emplace run a constructor, which may keep a borrow or start a task.
#include "loom.h"
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>
loom::event_queue io;

struct Reader {
  std::string_view text;
  explicit Reader(const std::string &from) : text(from) {}
  loom::lazy<char> first() {
    co_await loom::move_to{io};
    co_return text[0];
  }
};
struct Copier {
  std::string_view label = "copy";
  std::string text;
  explicit Copier(const std::string &from) : text(from) {}
  loom::lazy<char> first() {
    co_await loom::move_to{io};
    co_return text[0] + label[0];
  }
};
loom::lazy<> viewsATemporary() {
  auto reader = std::make_shared<Reader>(long_word('a'));
  co_await reader->first(); // expect: dangling-argument
}
loom::lazy<> viewsAConvertedArgument() {
  auto reader = std::make_unique<Reader>("made into a string inside the factory");
  co_await reader->first(); // expect: dangling-argument
}
loom::lazy<> viewsAVariable() {
  std::string word = long_word('a');
  auto reader = std::make_unique<Reader>(word);
  co_await reader->first();
}
loom::lazy<> copies() {
  auto copier = std::make_shared<Copier>(long_word('a'));
  co_await copier->first();
}

struct Request {
  const std::string &body;
};
loom::stray serve(std::unique_ptr<Request> request) {
  co_await loom::move_to{io};
  insist(!request->body.empty());
}
void fillsAnAggregate() {
  std::string body = long_word('a');
  serve(std::make_unique<Request>(body)); // expect: dangling-argument
}

struct Ticker {
  int ticks = 0;
  explicit Ticker(int) { tick(); }
  loom::stray tick() {
    co_await loom::move_to{io};
    ++ticks;
  }
};
void endsTooSoon() {
  std::make_unique<Ticker>(1); // expect: dangling-argument
  io.pump();
}
void movesItsElements() {
  std::vector<Ticker> tickers;
  for (int index = 0; index < 4; ++index)
    tickers.emplace_back(index); // expect: unstable-borrow
  io.pump();
}
void keepsItsElements() {
  std::list<Ticker> listed;
  std::map<int, Ticker> named;
  for (int index = 0; index < 4; ++index) {
    listed.emplace_back(index);
    named.try_emplace(index, index);
  }
  io.pump();
}
