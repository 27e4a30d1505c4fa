// A virtual call reaches only the overriders below the class that it is made on.
#include "loom.h"
#include <string>
extern loom::executor &pool;
void use(const std::string &);
loom::stray keep(const std::string &text) {
  co_await loom::move_to{pool};
  use(text);
}
struct Sink {
  virtual void take(const std::string &) {}
};
struct Slow : Sink {
  void take(const std::string &text) override { keep(text); }
};
struct Session : Sink {};
struct Quick : Session {
  void take(const std::string &text) override { use(text); }
};
struct Relay : Sink {};
struct SlowRelay : Relay {
  void take(const std::string &text) override { keep(text); }
};
struct Keeper {
  virtual void take(const std::string &text) { keep(text); }
};
struct Heir : Keeper {};

void toASession(Session &session) { session.take("text"); }
void toAnySink(Sink &sink) { sink.take("text"); }  // expect: dangling-argument
void toARelay(Relay *relay) { relay->take("text"); } // expect: dangling-argument
void toAnHeir(Heir &heir) { heir.take("text"); }   // expect: dangling-argument
