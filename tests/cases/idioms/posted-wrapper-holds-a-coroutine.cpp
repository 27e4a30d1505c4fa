// A closure that is posted ends after its call, also when a std::function hides it.
#include "loom.h"
#include <thread>
extern loom::executor &pool;
std::function<void()> counts_later(int count) {
  return [count]() -> loom::stray { co_await loom::move_to{pool}; insist(count); };
}
loom::stray count_later(int count) { co_await loom::move_to{pool}; insist(count); }
std::function<void()> passes_on(int count) {
  return [count] { count_later(count); };
}
void posts() { std::thread(counts_later(1)).detach(); } // expect: dangling-capture
void posts_safely() { std::thread(passes_on(1)).detach(); }

// Or when another closure has captured it.
loom::stray read_later(const std::string &text) { co_await loom::move_to{pool}; insist(text[0]); }
template <typename Job> void post_traced(Job job) {
  std::thread([job = std::move(job)] { job(); }).detach(); // expect: dangling-argument
}
void lends_its_capture(std::string text) { post_traced([text] { read_later(text); }); }
void copies_its_capture(int count) { post_traced([count] { count_later(count); }); }
