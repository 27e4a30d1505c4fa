// A helper that destroys a frame only when asked leaves it to other callers.
#include "kit.h"
using namespace kit;
Lazy work() { co_return; }
void asked(std::coroutine_handle<> frame, bool destroys) {
  if (destroys)
    frame.destroy();
}
void always(std::coroutine_handle<> frame) { frame.destroy(); } // expect: double-destroy
void keeps() {
  Lazy task = work();
  asked(task.frame, false);
}
void gives_away() {
  Lazy task = work();
  always(task.frame);
}
