// A script bridge builds a reply object and calls a registered member coroutine.
// The method takes the reply by reference and uses it after the bridge has returned.
#include "loom.h"
#include <map>
#include <string>

class Reply {
public:
  explicit Reply(std::function<void(int)> send) : send_(std::move(send)) {}
  void resolve(int value) const { send_(value); }

private:
  std::function<void(int)> send_;
};

class Bridge {
public:
  template <typename Module, typename Method>
  void expose(std::string name, Module *module, Method method) {
    methods_[std::move(name)] = [this, module, method](int call, int argument) {
      Reply reply([this, call](int value) { answers[call] = value; });
      (module->*method)(argument, std::move(reply));
    };
  }
  void invoke(const std::string &name, int call, int argument) { methods_.at(name)(call, argument); }

  std::map<int, int> answers;

private:
  std::map<std::string, std::function<void(int, int)>> methods_;
};

struct Geometry {
  loom::executor &background;

#if BUG
  loom::stray square(int side, Reply &&reply) {
#else
  loom::stray square(int side, Reply reply) {
#endif
    co_await loom::move_to{background};
    reply.resolve(side * side);
  }
};

int main() {
  loom::event_queue background;
  Geometry geometry{background};
  Bridge bridge;
  bridge.expose("square", &geometry, &Geometry::square);
  bridge.invoke("square", 1, 9);
  background.pump();
  insist(bridge.answers[1] == 81);
}
