// An awaiter bridges a callback API, and notes afterwards that the request is in flight. When
// validation fails the callback runs at once, and the coroutine has ended before that note.
#include "loom.h"

class Mailer {
  loom::executor &loop;

public:
  explicit Mailer(loom::executor &e) : loop(e) {}
  void send(const std::string &to, std::function<void(bool)> done) {
    if (to.find('@') == std::string::npos)
      return done(false);
    loop.submit([done = std::move(done)] { done(true); });
  }
};

class Sending {
  enum class Phase { fresh, in_flight, answered };
  Mailer &mailer;
  std::string to;
  Phase phase = Phase::fresh;
  bool accepted = false;

public:
  Sending(Mailer &m, std::string t) : mailer(m), to(std::move(t)) {}
  bool await_ready() const { return phase == Phase::answered; }
  void await_suspend(std::coroutine_handle<> h) {
#if !BUG
    phase = Phase::in_flight;
#endif
    mailer.send(to, [this, h](bool ok) { // expect: awaiter-use-after-handoff
      accepted = ok;
      phase = Phase::answered;
      h.resume();
    });
#if BUG
    phase = Phase::in_flight; // expect: awaiter-use-after-handoff
#endif
  }
  bool await_resume() const { return accepted; }
};

loom::stray invite(Mailer &mailer, std::string address, int &bounced) {
  if (!co_await Sending(mailer, std::move(address)))
    ++bounced;
}

int main() {
  loom::event_queue loop;
  Mailer mailer(loop);
  int bounced = 0;
  invite(mailer, "guest@example.org", bounced);
  invite(mailer, "guest", bounced);
  loop.pump();
  insist(bounced == 1);
}
