// A key binding makes a counted tab paste, which first waits for the clipboard. The shell exits
// meanwhile, and the window's handler drops the last reference to the tab.
#include "loom.h"
#include <vector>

loom::event_queue dispatcher;
struct IUnknownLike {
  virtual unsigned add_ref() = 0;
  virtual unsigned release() = 0;

protected:
  virtual ~IUnknownLike() = default;
};
struct ITab : IUnknownLike {
  virtual void perform(std::string_view action) = 0;
};

template <typename T> class com_ref {
  T *raw = nullptr;

public:
  com_ref() = default;
  com_ref(com_ref &&o) noexcept : raw(std::exchange(o.raw, nullptr)) {}
  ~com_ref() { detach_and_release(); }
  void attach(T *p) {
    detach_and_release();
    raw = p;
  }
  void detach_and_release() {
    if (T *old = std::exchange(raw, nullptr))
      old->release();
  }
  T *operator->() const { return raw; }
  explicit operator bool() const { return raw; }
};

template <typename D, typename I> struct implements : I {
  unsigned add_ref() override { return ++count; }
  unsigned release() override {
    unsigned left = --count;
    if (!left)
      delete this;
    return left;
  }
  com_ref<D> strong() {
    add_ref();
    com_ref<D> result;
    result.attach(static_cast<D *>(this));
    return result;
  }

private:
  unsigned count = 1;
};

loom::lazy<std::string> clipboard_text() {
  co_await loom::move_to{dispatcher};
  co_await loom::move_to{dispatcher};
  co_return long_word('c');
}

class Tab final : public implements<Tab, ITab> {
  std::string input;
  loom::stray paste() {
#if !BUG
    auto lifetime = strong();
#endif
    auto text = co_await clipboard_text();
    input.append(text); // expect: dangling-argument unstable-borrow
  }

public:
  void perform(std::string_view action) override {
    if (action == "paste")
      paste(); // expect: dangling-argument
  }
};

struct Window {
  com_ref<ITab> focused;
  void key(char c) {
    if (focused && c == 'v')
      focused->perform("paste");
  }
  void shell_exited() { focused.detach_and_release(); } // expect: dangling-argument unstable-borrow
};

int main() {
  Window window;
  window.focused.attach(new Tab);
  window.key('v');
  dispatcher.submit([&window] { window.shell_exited(); });
  dispatcher.pump();
}
