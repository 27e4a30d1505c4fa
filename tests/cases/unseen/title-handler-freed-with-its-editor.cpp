// A tab's event handler is a coroutine lambda that is stored in the editor it watches.
// The editor closes while the handler waits for the UI queue, and the captures go too.
#include "loom.h"
#include <memory>
#include <string>
#include <vector>

template <typename... Args> class Event {
public:
  void connect(std::function<void(Args...)> handler) { handlers_.push_back(std::move(handler)); }
  void raise(Args... args) {
    for (auto &handler : handlers_)
      handler(args...);
  }

private:
  std::vector<std::function<void(Args...)>> handlers_;
};

struct Editor {
  Event<std::string> renamed;
};

class Tab : public std::enable_shared_from_this<Tab> {
public:
  void open(loom::executor &ui) {
    editor_ = std::make_unique<Editor>();
    editor_->renamed.connect([&ui, weak = weak_from_this()](std::string name) -> loom::stray {
#if BUG
      co_await loom::move_to{ui};
      if (auto tab = weak.lock())
#else
      auto weak_in_frame = weak;
      co_await loom::move_to{ui};
      if (auto tab = weak_in_frame.lock())
#endif
        tab->title = std::move(name);
    });
  }
  void save_as(std::string name) { editor_->renamed.raise(std::move(name)); }
  void close() { editor_.reset(); }

  std::string title;

private:
  std::unique_ptr<Editor> editor_;
};

int main() {
  loom::event_queue ui;
  auto tab = std::make_shared<Tab>();
  tab->open(ui);
  tab->save_as("notes.txt");
  tab->close();
  ui.pump();
  insist(tab->title == "notes.txt");
}
