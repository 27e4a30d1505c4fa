// A click handler calls a coroutine lambda that captures a strong reference.
// The closure is a temporary, and is gone when the chime has loaded.
#include "loom.h"
#include <memory>

loom::event_queue background, ui;

struct Doorbell : std::enable_shared_from_this<Doorbell> {
  std::string caption;

  void clicked() {
#if BUG
    [self = shared_from_this()]() -> loom::stray {
      co_await loom::move_to{background};
      co_await loom::move_to{ui};
      self->caption = "rung";
    }();
#else
    [](std::shared_ptr<Doorbell> self) -> loom::stray {
      co_await loom::move_to{background};
      co_await loom::move_to{ui};
      self->caption = "rung";
    }(shared_from_this());
#endif
  }
};

struct Button {
  std::function<void()> on_click;
  void press() { on_click(); }
};

int main() {
  auto bell = std::make_shared<Doorbell>();
  Button button;
  button.on_click = [bell] { bell->clicked(); };
  button.press();
  background.pump();
  ui.pump();
  insist(bell->caption == "rung");
}
