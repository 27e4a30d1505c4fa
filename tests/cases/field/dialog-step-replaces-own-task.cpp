// A wizard keeps the task of its current page. The page reports to a listener that it is done,
// and the listener shows the next page, which destroys the frame that is still running.
#include "loom.h"

loom::event_queue ui;
struct PageListener {
  virtual void page_done(int number) = 0;
};

loom::lazy<> run_page(int number, PageListener &listener, int &typed) {
  std::string answer = long_word();
  co_await loom::move_to{ui};
  listener.page_done(number); // expect: destroy-while-running
  typed += weigh(answer);
}

class Wizard final : PageListener {
  loom::lazy<> page;
  void page_done(int number) override {
    if (number == 2)
      return;
#if BUG
    show(number + 1); // expect: destroy-while-running
#else
    ui.submit([this, number] { show(number + 1); });
#endif
  }
  void show(int number) {
    page = run_page(number, *this, typed); // expect: destroy-while-running
    page.kick();
  }

public:
  int typed = 0;
  Wizard() { show(0); }
};

int main() {
  Wizard wizard;
  ui.pump();
  insist(wizard.typed == 3 * weigh(long_word()));
}
