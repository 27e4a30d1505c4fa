// When one shard read fails, its handler cancels the others, whose handlers run inline.
// The last of them wakes the reader, which returns and frees the list that the first is still walking.
#include "loom.h"
#include <list>
#include <map>

struct object_store {
  std::map<int, std::function<void(int)>> in_flight;
  void read(int shard, std::function<void(int)> done) { in_flight[shard] = std::move(done); }
  void complete(int shard, int error) {
    if (auto entry = in_flight.extract(shard))
      entry.mapped()(error);
  }
  void cancel(int shard) { complete(shard, -1); }
};

struct read_state {
  std::list<int> outstanding;
  std::coroutine_handle<> reader;
  int error = 0;
};

struct all_done {
  read_state &state;
  bool await_ready() const { return state.outstanding.empty(); }
  void await_suspend(std::coroutine_handle<> h) { state.reader = h; }
  void await_resume() const {}
};

struct read_handler {
  object_store &store;
  read_state &state;
  int shard;

  void operator()(int error) const {
#if BUG
    state.outstanding.remove(shard);
#endif
    if (error && !state.error) {
      state.error = error;
      for (auto it = state.outstanding.begin(); it != state.outstanding.end();) { // expect: escaping-borrow
        int other = *it++;
        if (other != shard)
          store.cancel(other); // expect: escaping-borrow
      }
    }
#if !BUG
    state.outstanding.remove(shard);
#endif
    if (state.outstanding.empty() && state.reader) // expect: escaping-borrow
      std::exchange(state.reader, {}).resume();
  }
};

loom::lazy<int> read_shards(object_store &store, int count) {
  read_state state;
  for (int shard = 0; shard < count; ++shard) {
    state.outstanding.push_back(shard);
    store.read(shard, read_handler{store, state, shard}); // expect: escaping-borrow
  }
  co_await all_done{state};
  co_return state.error;
}

loom::stray list_bucket(object_store &store, int &error) { error = co_await read_shards(store, 3); }

int main() {
  object_store store;
  int error = 0;
  list_bucket(store, error);
  store.complete(0, 5);
  insist(error == 5);
}
