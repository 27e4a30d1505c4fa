// A task that is started once gives an owner its first object, unless it has given way by then.
#include "kit.h"
using namespace kit;
Handles loop;
struct Mailer { std::string name; Detached work() { co_await Turn(loop); touch(name); } };
struct Indexer { std::string name; Detached work() { co_await Turn(loop); touch(name); } };
struct Cleaner { std::string name; Detached work() { co_await Turn(loop); touch(name); } };
std::unique_ptr<Mailer> first;
std::unique_ptr<Indexer> late;
std::unique_ptr<Cleaner> again;
void begin(Mailer &service) { service.work(); }
void begin(Indexer &service) { service.work(); } // expect: dangling-argument
void begin(Cleaner &service) { service.work(); } // expect: dangling-argument
Detached setUp() { first = std::make_unique<Mailer>(); co_await Turn(loop); }
Detached replace() { co_await Turn(loop); late = std::make_unique<Indexer>(); }
Detached restart() { again = std::make_unique<Cleaner>(); co_return; }
int main() {
  setUp();
  late = std::make_unique<Indexer>();
  replace();
  for (int turn = 0; turn < 2; ++turn) restart();
  loop.run();
}
