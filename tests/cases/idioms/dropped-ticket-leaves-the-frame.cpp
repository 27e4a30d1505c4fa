// A scheduler gives a share in the object that owns the frame. To drop that share ends nothing.
#include "kit.h"
using namespace kit;
Handles loop;
struct Entry {
  std::coroutine_handle<> frame;
  ~Entry() { frame.destroy(); }
};
struct Ticket { std::shared_ptr<Entry> entry; };
std::vector<std::shared_ptr<Entry>> entries;
Ticket spawn(Lazy &&task) {
  Ticket ticket{std::make_shared<Entry>()};
  ticket.entry->frame = std::exchange(task.frame, {});
  loop.post(ticket.entry->frame);
  entries.push_back(ticket.entry);
  return ticket;
}
Lazy greet(const std::string &name) { co_await Turn(loop); touch(name); }
Lazy greet_copy(std::string name) { co_await Turn(loop); touch(name); }
void lends() { spawn(greet(word())); } // expect: dangling-argument
void copies() { spawn(greet_copy(word())); }

// The fields of what a ticket owns are not told apart, so its frame may seem to be the executor.
struct Placed : Entry { Handles *executor = nullptr; };
std::vector<std::shared_ptr<Placed>> placed;
struct Place { std::shared_ptr<Placed> entry; };
Place spawn_on(Handles &on, Lazy &&task) {
  std::coroutine_handle<> frame = std::exchange(task.frame, {});
  on.post(frame);
  if (total)
    frame.resume();
  auto entry = std::make_shared<Placed>();
  entry->executor = &on;
  placed.push_back(entry);
  return {entry};
}
void lends_on(Handles &on) { spawn_on(on, greet(word())); } // expect: dangling-argument
