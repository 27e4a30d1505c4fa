// The one-button overload of a message box is a lazy coroutine that takes a view.
// The temporary text is gone when the task is started on the next line.
#include "mini_coro.h"

static int glyphs_drawn = 0;

class MessageBox {
public:
  MessageBox(std::string_view text, std::vector<std::string> buttons)
      : text_(text), buttons_(std::move(buttons)) {}

  Task<std::string> play() {
    for (int frame = 0; frame < 2; ++frame) {
      glyphs_drawn += text_.size();
      co_await yield();
    }
    co_return buttons_.front();
  }

private:
  std::string text_;
  std::vector<std::string> buttons_;
};

static Task<std::string> run_scene(MessageBox box) { co_return co_await box.play(); }

template <typename T> Task<> ignore_result(Task<T> task) { co_await task; }

Task<std::string> show_box(std::string_view text, std::vector<std::string> buttons) {
  return run_scene(MessageBox(text, std::move(buttons)));
}

Task<> show_box(std::string_view text) {
#if BUG
  co_await show_box(text, {"Close"});
#else
  return ignore_result(show_box(text, {"Close"}));
#endif
}

static std::string saved_message(int slot) {
  return "Your progress was written to slot " + std::to_string(slot);
}

int main() {
  auto notice = show_box(saved_message(3));
  spawn(std::move(notice));
  run_all();
  check(glyphs_drawn > 0);
}
