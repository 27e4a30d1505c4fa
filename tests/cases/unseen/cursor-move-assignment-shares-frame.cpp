// A result set swaps in a new row cursor for each page.
// The cursor's move assignment leaves the handle in its source, so both destroy the frame.
#include <coroutine>
#include <cstdlib>
#include <utility>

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
  using Handle = std::coroutine_handle<promise_type>;

  Cursor() = default;
  Cursor(Cursor &&other) noexcept : frame_(std::exchange(other.frame_, {})) {}
  Cursor &operator=(Cursor &&other) noexcept { // expect: double-destroy
    if (this != &other) {
      close();
#if BUG
      frame_ = std::move(other.frame_); // expect: double-destroy
#else
      frame_ = std::exchange(other.frame_, {});
#endif
    }
    return *this;
  }
  ~Cursor() { close(); }

  bool next() {
    frame_.resume();
    return !frame_.done();
  }
  int row() const { return frame_.promise().row; }

private:
  explicit Cursor(Handle frame) : frame_(frame) {}
  void close() {
    if (frame_)
      std::exchange(frame_, {}).destroy(); // expect: double-destroy
  }
  Handle frame_;
};

static Cursor scan(int first, int count) {
  for (int i = 0; i < count; ++i)
    co_yield first + i;
}

struct ResultSet {
  Cursor rows;
  void seek_page(int page) { rows = scan(page * 10, 10); }
};

int main() {
  ResultSet results;
  results.seek_page(0);
  results.seek_page(2);
  return results.rows.next() && results.rows.row() == 20 ? 0 : 1;
}
