// A panel loads bookmarks in the background and then asks itself for its UI queue.
// The window can drop the panel during the load, before the weak pointer is checked.
#include "loom.h"
#include <memory>
#include <string>
#include <vector>

struct Settings {
  loom::executor &pool;
  loom::lazy<std::vector<std::string>> bookmarks() {
    co_await loom::move_to{pool};
    co_return std::vector<std::string>{"build", "deploy"};
  }
};

class Panel : public std::enable_shared_from_this<Panel> {
public:
  explicit Panel(loom::executor &ui) : ui_(&ui) {}
  loom::executor &queue() const { return *ui_; }

  loom::stray reload(std::shared_ptr<Settings> settings) {
    auto weak = weak_from_this();
#if BUG
    auto found = co_await settings->bookmarks();
    co_await loom::move_to{queue()};
#else
    loom::executor &ui = queue();
    auto found = co_await settings->bookmarks();
    co_await loom::move_to{ui};
#endif
    if (auto self = weak.lock())
      self->items_ = std::move(found);
  }

private:
  loom::executor *ui_;
  std::vector<std::string> items_;
};

struct Window {
  std::vector<std::shared_ptr<Panel>> panels;
  void apply(const std::shared_ptr<Settings> &settings) {
    for (auto &panel : panels)
      panel->reload(settings);
  }
  void close_last() { panels.pop_back(); }
};

int main() {
  loom::event_queue ui, pool;
  Window window;
  window.panels.push_back(std::make_unique<Panel>(ui));
  window.apply(std::make_shared<Settings>(pool));
  window.close_last();
  pool.pump();
  ui.pump();
}
