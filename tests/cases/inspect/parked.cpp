// Parks known numbers of tasks at the lines that are marked with an @.
#include "lazy.h"
#include "stage.h"
#include "tide.h"
#include <thread>

struct Point {
  int x, y;
};
[[gnu::noinline]] void use(const void *value) { asm volatile("" : : "r"(value) : "memory"); }

[[gnu::noinline]] Task fetch(int id) {
  std::string name = "request " + std::to_string(id);
  Point corner{id, -id};
  char scratch[24] = "stale";
  use(scratch);
  use(&corner);
  if (id % 3)
    co_await Park{}; // @fetch_header
  else
    co_await Park{}; // @fetch_body
  use(&corner);
  use(name.c_str() + id);
}

[[gnu::noinline]] Task handle(int id) {
  if (id < 0)
    co_await Park{};
  co_await fetch(id); // @handle
}

Elidable inner(int id) {
  co_await Park{}; // @inner
  use(&id);
}

[[gnu::noinline]] Elidable outer(int id) {
  co_await inner(id); // @outer
  co_await Park{};    // @outer_after
}

[[gnu::noinline]] Pooled recycled() {
  co_await Park{}; // @recycled
}

// No other block has the size of these two, so no array's end can point to them.
[[gnu::noinline]] static Task twin() {
  char ballast[1100] = {};
  use(ballast);
  co_await Forget{}; // @twin
  use(ballast);
}

[[gnu::noinline]] Task lost() {
  char ballast[1100] = {};
  use(ballast);
  co_await twin(); // @lost
  use(ballast);
}

[[gnu::noinline]] Task unstarted() { // @unstarted
  co_return;
}

[[gnu::noinline]] Task busy(bool runs) {
  co_await Park{}; // @busy
  while (runs)
    hold();
}

tide::eventual<> query(tide::source<> &reply) {
  co_await reply.result(); // @query
}

tide::eventual<> session(tide::source<> &reply) {
  co_await query(reply); // @session
}

// Frames that are destroyed leave their handles in the vector's spare room.
template <class T> struct Group {
  std::vector<T> tasks;

  void start(int count, auto make) {
    for (int id = 0; id < count; ++id) {
      T &added = tasks.emplace_back(make(id));
      if (tasks.size() > 1)
        added.handle.promise().neighbour = &tasks.end()[-2].handle.promise();
      added.handle.resume();
    }
  }
  void cancel(int count) {
    while (count--)
      tasks.pop_back();
  }
};

Group<Task> handlers, relays, lambdas, workers, idle;
Group<Elidable> pairs;
Group<Pooled> pooled;
std::vector<tide::source<>> replies(25);
int first_inner;

[[gnu::noinline]] void park() {
  handlers.start(300, handle);
  // Another thread has an arena of its own.
  std::thread([] {
    relays.start(40, relay);
    relays.cancel(10);
  }).join();
  first_inner = Park::count;
  pairs.start(100, outer);
  pooled.start(90, [](int) { return recycled(); });
  lambdas.start(4, [](int) -> Task {
    co_await Park{}; // @lambda
  });
  for (tide::source<> &reply : replies)
    (void)session(reply);
  idle.start(6, [](int) { return unstarted(); });
  for (int id = 0; id < 5; ++id)
    idle.tasks.push_back(unstarted());
  workers.start(3, [](int id) { return busy(id == 1); });
}

// Flags overwrite the low bytes of stale pointers, which then point anywhere within 64 KiB.
[[gnu::noinline]] void keep_distance() { use(::operator new(100'000)); }

[[gnu::noinline]] void leak() {
  for (int id = 0; id < 7; ++id) {
    Task task = lost();
    std::exchange(task.handle, {}).resume();
  }
}

[[gnu::noinline]] void cancel() {
  handlers.cancel(180);
  pairs.cancel(70);
  pooled.cancel(50);
  for (int id = 0; id < 10; ++id)
    Park::seen[first_inner + id].resume();
  // It takes the place of freed frames, and overwrites none of them.
  static void *buffer = ::operator new(8000);
  use(buffer);
}

int main() {
  // Leaks come first: a stale pointer would lead to a frame that took a freed block's place.
  keep_distance();
  leak();
  keep_distance();
  scrub();
  park();
  hold();
  cancel();
  workers.tasks[1].handle.resume();
}
