// One member starts a field's task, which waits in the event queue. Another empties the field.
#include "loom.h"

class Spinner {
  loom::executor &loop;
  loom::lazy<> animation;
  bool visible = false;

  loom::lazy<> turn() {
    while (visible)
      co_await loom::move_to{loop};
  }

public:
  explicit Spinner(loom::executor &e) : loop(e) {}
  void show() {
    visible = true;
    animation = turn(); // expect: resume-after-destroy
    animation.kick();
  }
  void hide() {
    visible = false;
#if BUG
    animation = {};
#endif
  }
};

int main() {
  loom::event_queue loop;
  Spinner spinner(loop);
  loop.submit([&] { spinner.show(); });
  loop.submit([&] { spinner.hide(); });
  loop.pump();
}
