// A window host handles its "initialized" event in a fire-and-forget coroutine.
// The window thread drops the host and pumps messages, which resumes the handler on a dead host.
#include "loom.h"
#include <memory>
#include <vector>

struct native_window {
  std::vector<std::function<void()>> initialized;
  int shown = 0;
  void raise_initialized() {
    for (auto &handler : initialized)
      handler();
  }
};

class window_host : public std::enable_shared_from_this<window_host> {
  loom::executor &ui;
  native_window &window;
  std::string launch_mode = long_word();

  loom::stray on_initialized() {
#if BUG
    co_await loom::move_to{ui};
    window.shown = weigh(launch_mode); // expect: dangling-argument
#else
    auto weak = weak_from_this();
    co_await loom::move_to{ui};
    if (auto alive = weak.lock())
      window.shown = weigh(launch_mode);
#endif
  }

public:
  window_host(loom::executor &e, native_window &w) : ui(e), window(w) {
    window.initialized.push_back([this] { on_initialized(); }); // expect: dangling-argument
  }
  ~window_host() { window.initialized.clear(); }
};

class window_thread {
  loom::event_queue messages;
  native_window window;
  std::shared_ptr<window_host> host;

public:
  void create_host() {
    host = std::make_shared<window_host>(messages, window);
    window.raise_initialized();
  }
  void keep_window_for_reuse() {
    host = nullptr; // expect: dangling-argument
    messages.pump();
  }
  int shown() const { return window.shown; }
};

int main() {
  window_thread thread;
  thread.create_host();
  thread.keep_window_for_reuse();
  insist(thread.shown() == 0);
}
