// An adaptor joins an awaitable to a result sink with a coroutine that starts later.
// The coroutine takes forwarding references, so the temporary sink is not in its frame.
#include "loom.h"
#include <string>
#include <vector>

struct Constant {
  int value;
  bool await_ready() const noexcept { return true; }
  void await_suspend(std::coroutine_handle<>) const noexcept {}
  int await_resume() const noexcept { return value; }
};

struct AppendSink {
  std::vector<int> *results;
  void on_value(int value) { results->push_back(value); }
  void on_error() { results->clear(); }
};

class BindFn {
  template <typename Source, typename Sink>
#if BUG
  static loom::lazy<> drive(Source &&source, Sink &&sink) {
#else
  static loom::lazy<> drive(Source source, Sink sink) {
#endif
    try {
      sink.on_value(co_await source);
    } catch (...) {
      sink.on_error();
    }
  }

public:
  template <typename Source, typename Sink>
  loom::lazy<> operator()(Source &&source, Sink &&sink) const {
    return drive(std::forward<Source>(source), std::forward<Sink>(sink));
  }
};
inline constexpr BindFn bind_operation{};

int main() {
  std::vector<int> results;
  Constant source{7};
  auto operation = bind_operation(source, AppendSink{&results});
  operation.kick();
  insist(operation.finished());
  insist(results == std::vector<int>{7});
}
