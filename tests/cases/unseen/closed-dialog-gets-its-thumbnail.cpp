// A preview dialog loads its thumbnail asynchronously and then updates itself.
// The user closes the dialog first, and the load finishes on a freed object.
#include "loom.h"
#include <memory>
#include <string>
#include <vector>

static loom::lazy<std::vector<int>> decode(loom::executor &ui, std::string path) {
  co_await loom::move_to{ui};
  co_await loom::move_to{ui};
  co_return std::vector<int>(path.size(), 255);
}

class PreviewDialog : public std::enable_shared_from_this<PreviewDialog> {
public:
  explicit PreviewDialog(loom::executor &ui) : ui_(ui) {}

  void show(std::string path) {
    busy_ = true;
    load(std::move(path)); // expect: escaping-borrow
  }

private:
  loom::stray load(std::string path) {
    std::weak_ptr<PreviewDialog> weak = weak_from_this();
#if BUG
    if (weak.expired())
      co_return;
    std::vector<int> pixels = co_await decode(ui_, path);
    present(std::move(pixels)); // expect: escaping-borrow
#else
    std::vector<int> pixels = co_await decode(ui_, path);
    if (auto self = weak.lock())
      self->present(std::move(pixels));
#endif
  }

  void present(std::vector<int> pixels) {
    busy_ = false;
    pixels_ = std::move(pixels);
  }

  loom::executor &ui_;
  std::vector<int> pixels_;
  bool busy_ = false;
};

struct MainWindow {
  loom::executor &ui;
  std::shared_ptr<PreviewDialog> preview;

  void on_select(std::string path) {
    preview.reset(new PreviewDialog(ui));
    preview->show(std::move(path)); // expect: escaping-borrow
  }
  void on_escape() { preview.reset(); }
};

int main() {
  loom::event_queue ui;
  MainWindow window{ui, nullptr};
  window.on_select("holiday.png");
  ui.submit([&] { window.on_escape(); });
  ui.pump();
  insist(!window.preview);
}
