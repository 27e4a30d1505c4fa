// A helper starts a coroutine lambda from ordinary code and returns at once.
// Nothing keeps the closure, and the lambda reads a capture after it sleeps.
#include "loom.h"
#include <string>
#include <vector>

static loom::event_queue main_loop;

static loom::lazy<> sleep_turns(int turns) {
  while (turns-- > 0)
    co_await loom::move_to{main_loop};
}

template <typename Body> void run_async(Body &&body) {
#if BUG
  auto driver = [](loom::lazy<> task) -> loom::stray { co_await task; };
  driver(body());
#else
  auto driver = [](std::decay_t<Body> kept) -> loom::stray { co_await kept(); };
  driver(std::forward<Body>(body));
#endif
}

struct Mailer {
  std::vector<std::string> sent;
};

class SignupController {
public:
  explicit SignupController(Mailer &mailer) : mailer_(mailer) {}

  int handle(const std::string &address) {
    if (address.find('@') == std::string::npos)
      return 400;
    run_async([address, mailer = &mailer_]() -> loom::lazy<> {
      co_await sleep_turns(2);
      mailer->sent.push_back(address);
    });
    return 202;
  }

private:
  Mailer &mailer_;
};

int main() {
  Mailer mailer;
  SignupController controller(mailer);
  insist(controller.handle("new-member@mail.invalid") == 202);
  main_loop.pump();
  insist(mailer.sent.size() == 1);
}
