// Safe: an eager generator is resumed through a copy of its handle, and still ends with its owner.
#include <coroutine>
#include <string>
struct Letters {
  struct promise_type {
    Letters get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(char) { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> frame;
  ~Letters() { frame.destroy(); }
  std::coroutine_handle<promise_type> handle() const { return frame; }
};
// It is no task, although it names the promise.
struct Cursor {
  using promise_type = Letters::promise_type;
  const Letters *letters;
  Cursor operator++() {
    letters->handle().resume();
    return *this;
  }
};
Letters spell(const std::string &word) {
  co_yield word[0];
  co_yield word[1];
}
void skipOne() {
  std::string word = "ab";
  Letters letters = spell(word);
  Cursor cursor{&letters};
  ++cursor;
}
