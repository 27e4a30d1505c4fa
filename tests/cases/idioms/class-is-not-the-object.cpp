// Some object of the task's class is destroyed elsewhere, but not its own.
#include "loom.h"
#include <map>
#include <memory>
#include <mutex>
void mayThrow();
extern loom::executor &pool;
struct Counter {
  int value = 0;
};
loom::stray count(Counter &counter) {
  co_await loom::move_to{pool};
  ++counter.value;
}
std::map<int, std::unique_ptr<Counter>> table;
void forget(int key) { table.erase(key); }

void startFor(Counter &counter) { count(counter); }
void lendsItsOwn(loom::event_queue &loop) {
  Counter own;
  startFor(own);
  loop.pump();
}

struct Page {
  int views = 0;
  void visit();
};
loom::stray view(Page &page) {
  co_await loom::move_to{pool};
  ++page.views;
}
void startViewing(Page &page) { view(page); }
void Page::visit() {
  startViewing(*this); // expect: dangling-argument
}
std::map<int, std::unique_ptr<Page>> pages;
void unpublish(int key) { pages.erase(key); }

struct Client {
  int calls = 0;
  loom::stray call() {
    co_await loom::move_to{pool};
    ++calls;
  }
  void start() { call(); }
};
struct Services {
  std::unique_ptr<Client> client;
  std::once_flag made;
  void serve() {
    pool.submit([this] {
      [[maybe_unused]] static bool ready = [this] {
        client = std::make_unique<Client>();
        return true;
      }();
      std::call_once(made, [this] { client = std::make_unique<Client>(); });
    });
  }
};
