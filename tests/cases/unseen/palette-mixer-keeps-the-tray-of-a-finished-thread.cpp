// A mixer takes a reference to its thread's tray and then moves to another
// thread. The first thread ends, and its tray with it.
#include "loom.h"
#include <vector>

struct Tray {
  std::vector<int> wells = std::vector<int>(16, 1);
};

std::vector<int> &local_wells() {
  thread_local Tray tray;
  return tray.wells;
}

loom::event_queue easel;

loom::lazy<int> fetch_pigment() {
  co_await loom::move_to{easel};
  co_return 9;
}

loom::lazy<> mix(int &shade) {
#if BUG
  int *wells = local_wells().data();
  int pigment = co_await fetch_pigment();
#else
  int pigment = co_await fetch_pigment();
  int *wells = local_wells().data();
#endif
  wells[0] += pigment;
  shade = wells[0];
}

int main() {
  int shade = 0;
  auto mixing = mix(shade);
  std::thread([&] { mixing.kick(); }).join();
  easel.pump();
  insist(shade == 10);
}
