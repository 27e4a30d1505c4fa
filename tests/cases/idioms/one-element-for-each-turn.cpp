// Each turn of a loop replaces its own element, and then starts a task on it.
#include "kit.h"
using namespace kit;
Detached reads(Handles &on, const std::string &text) { co_await Turn(on); touch(text); }
void each_its_own(Handles &on, std::vector<std::unique_ptr<std::string>> &all) {
  for (auto &each : all) {
    each = std::make_unique<std::string>(word());
    reads(on, *each);
  }
  on.run();
}
void one_for_all(Handles &on, std::unique_ptr<std::string> &only) {
  for (int turn = 0; turn < 3; ++turn) {
    only = std::make_unique<std::string>(word());
    reads(on, *only); // expect: dangling-argument
  }
  on.run();
}
