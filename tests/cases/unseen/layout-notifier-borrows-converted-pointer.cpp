// A plain lambda converts a cross-worker handle to a shared pointer for a notifier.
// The notifier holds that temporary by reference while it visits its listeners.
#include "tide.h"
#include <functional>
#include <string>

struct Layout {
  std::string name;
};
using LayoutPtr = std::shared_ptr<const Layout>;

class PortableLayout {
public:
  explicit PortableLayout(LayoutPtr layout) : layout_(std::move(layout)) {}
  operator LayoutPtr() const { return layout_; }

private:
  LayoutPtr layout_;
};

struct Notifier {
  std::vector<std::function<void(const std::string &)>> listeners;

#if BUG
  tide::eventual<> layout_removed(const LayoutPtr &layout) {
#else
  tide::eventual<> layout_removed(LayoutPtr layout) {
#endif
    for (size_t i = 0; i < listeners.size(); ++i) {
      co_await tide::pause();
      listeners[i](layout->name);
    }
  }
};

struct Workers {
  Notifier notifiers[2];
  tide::eventual<> on_each(std::function<tide::eventual<>(Notifier &)> action) {
    for (Notifier &notifier : notifiers)
      co_await action(notifier);
  }
};

static tide::eventual<> remove_layout(Workers &workers, PortableLayout layout) {
  co_await workers.on_each([&](Notifier &notifier) { return notifier.layout_removed(layout); });
}

int main() {
  Workers workers;
  int told = 0;
  for (Notifier &notifier : workers.notifiers)
    notifier.listeners.push_back([&told](const std::string &name) { told += name == "orders"; });
  tide::finish(remove_layout(workers, PortableLayout(std::make_shared<Layout>("orders"))));
  insist(told == 2);
}
