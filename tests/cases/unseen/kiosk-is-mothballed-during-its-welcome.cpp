// A window event starts a member coroutine that hops away and back. The owning
// thread mothballs the host meanwhile, and then pumps the remaining messages.
#include "loom.h"
#include <memory>

struct Window {
  std::function<void()> on_ready;
  int shown = 0;
};

class KioskHost : public std::enable_shared_from_this<KioskHost> {
  loom::executor &pool;
  loom::executor &ui;
  Window &window;

  loom::stray welcome() {
    auto &front = ui;
#if !BUG
    auto weak = weak_from_this();
#endif
    co_await loom::move_to{pool};
    co_await loom::move_to{front};
#if !BUG
    auto strong = weak.lock();
    if (!strong)
      co_return;
#endif
    ++window.shown;
  }

public:
  KioskHost(loom::executor &pool, loom::executor &ui, Window &window)
      : pool(pool), ui(ui), window(window) {
    window.on_ready = [this] { welcome(); };
  }
  ~KioskHost() { window.on_ready = nullptr; }
};

struct KioskThread {
  loom::event_queue pool, ui;
  Window window;
  std::shared_ptr<KioskHost> host;

  void open() {
    host = std::make_shared<KioskHost>(pool, ui, window);
    window.on_ready();
  }
  void mothball() {
    host = nullptr;
    ui.pump();
  }
};

int main() {
  KioskThread kiosk;
  kiosk.open();
  kiosk.pool.pump();
  kiosk.mothball();
  insist(kiosk.window.shown == 0);
}
