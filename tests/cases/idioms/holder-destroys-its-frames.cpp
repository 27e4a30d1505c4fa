// The end of a container or a wrapper destroys the frames of its tasks, as the end of a task does.
#include "loom.h"
#include <map>
#include <memory>
#include <vector>
loom::event_queue io;
loom::lazy<> ping() { co_await loom::move_to{io}; }

loom::lazy<> leavesAVector() {
  std::vector<loom::lazy<>> pings;
  pings.push_back(ping()); // expect: resume-after-destroy
  pings.back().kick();
  co_return;
}
loom::lazy<> asksEachUntilItIsDone() {
  std::vector<loom::lazy<>> pings;
  pings.push_back(ping());
  pings.back().kick();
  for (bool busy = true; busy;) {
    busy = false;
    for (auto &each : pings)
      if (!each.finished())
        busy = true;
  }
  co_return;
}

struct Started {
  loom::lazy<> task;
  explicit Started(loom::lazy<> made) : task(std::move(made)) { task.kick(); }
};
struct Joining : Started {
  using Started::Started;
  ~Joining() { io.pump(); }
};
void leavesAWrapper() { Started one(ping()); } // expect: resume-after-destroy
void runsTheLoopFirst() {
  Started one(ping());
  io.pump();
}
void joinsInItsDestructor() { Joining one(ping()); }

struct Table {
  std::map<int, loom::lazy<>> tasks;
  void add(int key) {
    tasks[key] = ping();
    tasks[key].kick();
  }
};
void fillsTwoElements() {
  Table table;
  table.add(1);
  table.add(2);
  io.pump();
}

struct Peer {
  loom::lazy<> task;
  void start() {
    task = ping(); // expect: resume-after-destroy
    task.kick();
  }
};
struct Peers {
  std::map<int, std::unique_ptr<Peer>> all;
  void kick(int key) { all.erase(key); }
};

loom::lazy<> awaitsAParkedTask() {
  loom::lazy<> task = ping();
  task.kick();
  co_await task; // expect: double-resume
}
