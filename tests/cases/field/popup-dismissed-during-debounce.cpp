// A completion popup waits a little after each keystroke before it filters its list.
// A focus event makes the editor reset the popup during that wait.
#include "tide.h"
#include <functional>

template <typename... A> class Signal {
  std::vector<std::function<void(A...)>> slots;

public:
  void connect(std::function<void(A...)> f) { slots.push_back(std::move(f)); }
  void raise(A... a) {
    for (auto &slot : slots)
      slot(a...);
  }
};

class Popup : public std::enable_shared_from_this<Popup> {
  std::string filter;
  int revision = 0;

  tide::eventual<> refilter(std::string typed, int mine) {
#if BUG
    co_await tide::pause(3);
    if (mine == revision) // expect: dangling-argument unstable-borrow
      filter = std::move(typed);
#else
    auto weak = weak_from_this();
    co_await tide::pause(3);
    if (auto self = weak.lock(); self && mine == revision)
      filter = std::move(typed);
#endif
  }

public:
  void text_changed(std::string typed) {
    (void)refilter(std::move(typed), ++revision); // expect: dangling-argument
  }
};

class Editor {
  std::shared_ptr<Popup> popup;

public:
  Signal<std::string> edited;
  Signal<> focus_lost;
  Editor() {
    edited.connect([this](std::string text) {
      if (!popup)
        popup = std::make_shared<Popup>();
      popup->text_changed(std::move(text));
    });
    focus_lost.connect([this] { popup = nullptr; }); // expect: dangling-argument unstable-borrow
  }
};

int main() {
  Editor editor;
  editor.edited.raise(long_word());
  tide::soon([&editor] { editor.focus_lost.raise(); });
  tide::core().spin();
}
