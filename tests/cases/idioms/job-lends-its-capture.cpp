// A job is destroyed when its call returns, whatever it has started.
#include "loom.h"
#include <memory>
#include <string>
extern loom::event_queue jobs;
void print(const std::string &);
loom::stray borrows(const std::string &text) {
  co_await loom::move_to{jobs};
  print(text);
}
loom::stray copies(std::string text) {
  co_await loom::move_to{jobs};
  print(text);
}
void queued(std::string text) {
  jobs.submit([text] { borrows(text); }); // expect: dangling-argument
  jobs.submit([text] { copies(text); });
}
void caller() { queued("once"); }
void queuedCoroutine(std::string text) {
  jobs.submit([text]() -> loom::stray { // expect: dangling-capture
    co_await loom::move_to{jobs};
    print(text);
  });
  jobs.submit([text]() -> loom::stray {
    std::string kept = text;
    co_await loom::move_to{jobs};
    print(kept);
  });
}
void onThread(std::string text) {
  std::thread([text] { borrows(text); }).detach(); // expect: dangling-argument
}
void onThreadThatWaits(std::string text) {
  std::thread([text] {
    borrows(text);
    jobs.pump();
  }).detach();
}
void shared(std::shared_ptr<std::string> text) {
  jobs.submit([text] { borrows(*text); });
}
struct Worker {
  std::deque<std::function<loom::lazy<>()>> waiting;
  void add(std::function<loom::lazy<>()> job) { waiting.push_back(std::move(job)); }
  loom::lazy<> run() {
    auto job = std::move(waiting.front());
    waiting.pop_front();
    co_await job();
  }
};
void awaited(Worker &worker, std::string text) {
  worker.add([text]() -> loom::lazy<> {
    co_await loom::move_to{jobs};
    print(text);
  });
}
struct Listeners {
  std::deque<std::function<void()>> all;
  Listeners(Listeners &&other) : all(std::move(other.all)) {}
  void add(std::function<void()> listener) { all.push_back(std::move(listener)); }
};
void kept(Listeners &listeners, std::string text) {
  listeners.add([text] { borrows(text); });
}
