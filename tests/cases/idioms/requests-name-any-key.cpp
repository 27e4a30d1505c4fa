// A table or a switch chooses what a request does, so one may erase what
// another holds.
#include "kit.h"
#include <map>
using namespace kit;
Handles loop;
int next_key();

struct BySwitch {
  std::map<int, std::string> notes;
  Lazy show(int key) {
    const std::string &note = notes.at(key); // expect: unstable-borrow
    co_await Turn(loop);
    touch(note);
  }
  void remove(int key) { notes.erase(key); }
  Lazy answer(int command) {
    co_await Turn(loop);
    switch (command) {
    case 0: co_await show(next_key()); break;
    case 1: remove(next_key()); break;
    }
  }
  Lazy listen() {
    for (;; co_await Turn(loop))
      launch(loop, answer(next_key()));
  }
};

struct ByTable {
  std::map<int, std::string> notes;
  Lazy show(int key) {
    const std::string &note = notes.at(key); // expect: unstable-borrow
    co_await Turn(loop);
    touch(note);
  }
  Lazy remove(int key) {
    notes.erase(key);
    co_return;
  }
  Lazy answer(int command) {
    static constexpr Lazy (ByTable::*routes[])(int) = {&ByTable::show, &ByTable::remove};
    co_await Turn(loop);
    co_await (this->*routes[command])(next_key());
  }
  Lazy listen() {
    for (;; co_await Turn(loop))
      launch(loop, answer(next_key()));
  }
};

// One connection answers its requests in turn.
struct InTurn {
  std::map<int, std::string> notes;
  Lazy show(int key) {
    const std::string &note = notes.at(key);
    co_await Turn(loop);
    touch(note);
  }
  void remove(int key) { notes.erase(key); }
  Lazy serve() {
    for (;;)
      switch (next_key()) {
      case 0: co_await show(next_key()); break;
      case 1: remove(next_key()); break;
      }
  }
  void start() { launch(loop, serve()); }
};
InTurn &accepted(int key);
Detached listen() {
  for (;; co_await Turn(loop))
    accepted(next_key()).start();
}
