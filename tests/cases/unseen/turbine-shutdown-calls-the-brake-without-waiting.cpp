// The brake became a lazy task when it gained a wait for the hydraulics.
// One caller still calls it like a plain function, so it never runs.
#define LOOM_MUST_USE
#include "loom.h"

loom::event_queue bus;

struct Turbine {
  bool spinning = true;
  bool feathered = false;

  loom::lazy<> feather() {
    co_await loom::move_to{bus};
    feathered = true;
  }
  loom::lazy<> brake() {
    co_await loom::move_to{bus};
    spinning = false;
  }
};

enum class Alarm { gust, storm };

loom::lazy<> react(Turbine &turbine, Alarm alarm) {
  co_await turbine.feather();
  if (alarm == Alarm::storm) {
#if BUG
    turbine.brake();
#else
    co_await turbine.brake();
#endif
  }
}

int main() {
  Turbine turbine;
  loom::launch(bus, react(turbine, Alarm::storm));
  bus.pump();
  insist(turbine.feathered && !turbine.spinning);
}
