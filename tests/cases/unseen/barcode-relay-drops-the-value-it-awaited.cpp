// A generic relay has one branch for tasks with a value and one for those
// without. The branch with a value stores it, and leaves without a co_return.
#include "loom.h"
#include <type_traits>

loom::event_queue desk;

template <typename T> loom::lazy<T> relay(loom::lazy<T> work, int &relayed) {
  if constexpr (std::is_void_v<T>) {
    co_await work;
    ++relayed;
    co_return;
  } else {
    T value = co_await work;
    ++relayed;
#if !BUG
    co_return value;
#endif
  }
}

loom::lazy<> warm_up() { co_await loom::move_to{desk}; }

loom::lazy<std::string> scan() {
  co_await loom::move_to{desk};
  co_return long_word();
}

loom::lazy<> checkout(std::string &code) {
  int relayed = 0;
  co_await relay(warm_up(), relayed);
  code = co_await relay(scan(), relayed);
}

int main() {
  std::string code;
  loom::launch(desk, checkout(code));
  desk.pump();
  insist(code == long_word());
}
