// A method table unpacks a call and builds the reply object on its own stack.
// A coroutine method takes that reply by reference and resolves it later.
#include "loom.h"
#include <map>

loom::event_queue worker;

struct Reply {
  std::function<void(int)> sink;
  void resolve(int value) const { sink(value); }
};

struct Pedometer {
  int stride = 2;

#if BUG
  loom::stray distance(int steps, const Reply &reply){
#else
  loom::stray distance(int steps, Reply reply) {
#endif
      co_await loom::move_to {
        worker
      };
  reply.resolve(steps *stride);
}
}
;

struct Methods {
  std::map<std::string, std::function<void(int, std::function<void(int)>)>>
      table;

  template <typename M, typename P>
  void expose(std::string name, M *module, P method) {
    table[name] = [module, method](int argument,
                                   std::function<void(int)> sink) {
      Reply reply{std::move(sink)};
      (module->*method)(argument, reply);
    };
  }
};

int main() {
  Pedometer pedometer;
  Methods methods;
  methods.expose("distance", &pedometer, &Pedometer::distance);
  int metres = 0;
  methods.table["distance"](21, [&](int value) { metres = value; });
  worker.pump();
  insist(metres == 42);
}
