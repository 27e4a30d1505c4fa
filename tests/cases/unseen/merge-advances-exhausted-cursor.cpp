// A cursor resumes its coroutine for each row, and gives nothing at the end. A merge asks every
// input in every round, so the shorter input is resumed again at its final suspension.
#include "probe.h"
#include <coroutine>
#include <optional>
#include <utility>
#include <vector>

class Cursor {
public:
  struct promise_type {
    int row = 0;
    Cursor get_return_object() { return Cursor(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int value) {
      row = value;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  Cursor(Cursor &&other) noexcept : frame(std::exchange(other.frame, {})) {}
  ~Cursor() {
    if (frame)
      frame.destroy();
  }
  std::optional<int> next() {
#if !BUG
    if (frame.done())
      return std::nullopt;
#endif
    frame.resume(); // expect: double-resume
    if (frame.done())
      return std::nullopt;
    return frame.promise().row;
  }

private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Cursor(Handle h) : frame(h) {}
  Handle frame;
};

Cursor scan(int from, int to) {
  for (int row = from; row < to; ++row)
    co_yield row;
}

std::vector<int> interleave(Cursor left, Cursor right) {
  std::vector<int> rows;
  for (;;) {
    auto a = left.next();  // expect: double-resume
    auto b = right.next(); // expect: double-resume
    if (!a && !b)
      return rows;
    if (a)
      rows.push_back(*a);
    if (b)
      rows.push_back(*b);
  }
}

int main() { insist(interleave(scan(0, 1), scan(10, 13)).size() == 4); }
