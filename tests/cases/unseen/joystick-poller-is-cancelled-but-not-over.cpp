// Waiting for a cancelled action returns at once, while its body still runs.
// The owner then frees the device that the body polls.
#include "tide.h"

struct Device {
  std::string axes = long_word();
};

struct Action {
  std::shared_ptr<bool> cancelled = std::make_shared<bool>(false);
  std::optional<tide::eventual<>> body;

  tide::eventual<> wait() {
#if BUG
    if (*cancelled)
      co_return;
#endif
    co_await std::move(*body);
  }
};

tide::eventual<> poll(Device &device, std::shared_ptr<bool> cancelled) {
  while (!*cancelled) {
    co_await tide::pause(3);
    insist(weigh(device.axes) > 0);
  }
}

tide::eventual<> play() {
  auto device = std::make_unique<Device>();
  Action action;
  action.body.emplace(poll(*device, action.cancelled));
  co_await tide::pause();
  *action.cancelled = true;
  co_await action.wait();
}

int main() {
  tide::finish(play());
  insist(tide::core().ready.empty());
}
