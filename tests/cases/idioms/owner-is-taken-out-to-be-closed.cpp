// What is moved into a variable ends with that, unless it is passed on.
#include "kit.h"
#include <map>
using namespace kit;
Handles loop;
struct One {
  bool open = true;
  Detached beat() { co_await Turn(loop); open = false; }
  void close() { open = false; }
};
struct All {
  bool open = true;
  Detached beat() { co_await Turn(loop); open = false; }
  void close() { open = false; }
};
struct Replaced {
  bool open = true;
  Detached beat() { co_await Turn(loop); open = false; }
  void close() { open = false; }
};
struct PassedOn {
  bool open = true;
  Detached beat() { co_await Turn(loop); open = false; }
};
struct FilledOnce {
  bool open = true;
  Detached beat() { co_await Turn(loop); open = false; }
};
void retire(std::shared_ptr<PassedOn> peer);

struct Server {
  std::map<int, std::shared_ptr<One>> one;
  std::vector<std::shared_ptr<All>> all;
  std::shared_ptr<Replaced> replaced;
  std::map<int, std::shared_ptr<PassedOn>> passed_on;
  std::shared_ptr<FilledOnce> filled_once;

  void on_close(int key) {
    std::shared_ptr<One> gone;
    if (auto found = one.find(key); found != one.end()) {
      gone = std::move(found->second);
      one.erase(found);
    }
    if (gone)
      gone->close();
  }
  void on_reload() {
    auto old = std::move(all);
    for (auto &each : old)
      each->close();
  }
  void on_retire(int key) {
    auto found = passed_on.find(key);
    auto gone = std::move(found->second);
    passed_on.erase(found);
    retire(gone);
  }
  Detached listen() {
    for (;; co_await Turn(loop)) {
      if (replaced)
        replaced->close();
      replaced = std::make_shared<Replaced>();
      if (!filled_once)
        filled_once = std::make_shared<FilledOnce>();
    }
  }
};
struct Timers {
  One *one;
  All *all;
  Replaced *replaced;
  PassedOn *passed_on;
  FilledOnce *filled_once;
  void on_tick() {
    one->beat();      // expect: dangling-argument
    all->beat();      // expect: dangling-argument
    replaced->beat(); // expect: dangling-argument
    passed_on->beat();
    filled_once->beat();
  }
};
