// A lambda in a requirement never runs.
#include "loom.h"
struct Store {
  template <typename F> void with(F visit);
};
loom::lazy<> work();
void checks() {
  static_assert(requires(Store &store) { store.with([](auto &) {}); });
  static_assert(requires(Store &store) { store.with([](int) { return 1; }); });
  (void)work(); // expect: unawaited-task
}
