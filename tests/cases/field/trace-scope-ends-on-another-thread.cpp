// A guard sets the thread's current span, and sets it back. The coroutine changes threads between.
#include "loom.h"

thread_local const std::string *current_span = nullptr;

class SpanScope {
  std::string name;
  const std::string *outer;

public:
  explicit SpanScope(std::string n) : name(std::move(n)), outer(current_span) {
    current_span = &name;
  }
  ~SpanScope() { current_span = outer; }
};

loom::stray serve(loom::executor &pool) {
#if BUG
  SpanScope span(long_word('s')); // expect: thread-local-across-suspend
  co_await loom::move_to{pool};   // expect: thread-local-across-suspend
#else
  { SpanScope span(long_word('s')); }
  co_await loom::move_to{pool};
#endif
}

int main() {
  {
    loom::side_thread pool;
    serve(pool);
  }
  insist(!current_span);
}
