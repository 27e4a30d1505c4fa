// Who points at what. Each comment lists the named variables in scope at its
// suspension, and those that something live points at. Model-labelled.
#include "mini_coro.h"
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>

void print(long value);
void remember(const int *address);
Task<> by_value(std::string text);
Task<> by_view(std::span<const int> values);
Task<long> fetch(long id);

struct Cursor {
  const char *at;
  int line;
};
struct Reader {
  explicit Reader(const std::string &text) : text(text) {}
  const std::string &text;
};
struct Bytes {
  char *data = new char[8];
  ~Bytes() { delete[] data; }
};
struct Fill : std::suspend_always {
  int *into;
};

Task<> through_structs() {
  char buffer[8] = {};
  std::string text = make_text();
  Cursor cursor{buffer, 1};
  Reader reader(text);
  co_await yield(); // state: live(buffer text cursor reader) dead() borrowed(buffer text)
  print(*cursor.at);
  co_await yield(); // state: live(text reader) dead(buffer cursor) borrowed(text)
  print(reader.text.size());
}

Task<> through_two_pointers() {
  int value = 1;
  int *near = &value;
  int **far = &near;
  co_await yield(); // state: live(value near far) dead() borrowed(value near)
  print(**far);
}

Task<> pointed_elsewhere(bool left) {
  int a = 1, b = 2, c = 3;
  int *chosen = &c;
  chosen = left ? &a : &b;
  co_await yield(); // state: live(a b chosen) dead(left c) borrowed(a b)
  print(*chosen);
}

Task<> into_owned_memory() {
  auto owner = std::make_unique<int>(1);
  std::map<int, int> rows{{1, 2}};
  Bytes bytes;
  int &number = *owner;
  auto row = rows.find(1);
  char *first = bytes.data;
  co_await yield(); // state: live(owner rows bytes number row first) dead() borrowed(owner rows bytes)
  print(number + row->second + *first);
}

Task<> in_containers() {
  int a = 1, b = 2, c = 3;
  std::vector<int *> all{&a};
  std::function<void()> later = [&b, c] { print(b + c); };
  co_await yield(); // state: live(a b all later) dead(c) borrowed(a b)
  later();
  print(*all[0]);
}

Task<> a_callee_keeps_nothing() {
  int value = 1;
  remember(&value);
  co_await yield(); // state: live() dead(value) borrowed()
}

Task<> lent_to_children() {
  std::string text = make_text();
  int values[2] = {};
  co_await by_value(text); // state: live(text values) dead() borrowed()
  Task<> child = by_view(values);
  co_await yield(); // state: live(text values child) dead() borrowed(values)
  co_await child;   // state: live(text values child) dead() borrowed(values)
}

Task<> held_by_the_awaiter() {
  int result = 0;
  co_await Fill{{}, &result}; // state: live(result) dead() borrowed(result)
}

Task<> guards_and_itself() {
  std::mutex mutex;
  std::lock_guard guard(mutex);
  struct Ring {
    Ring *next;
  } ring{&ring};
  co_await yield(); // state: live(mutex guard ring) dead() borrowed(mutex ring)
  print(ring.next == nullptr);
}

Task<> bindings(std::pair<long, long> pair) {
  auto [first, second] = pair;
  co_await yield(); // state: live(second) dead(pair first) borrowed()
  print(second);
}

Task<> partly_written() {
  Cursor cursor{nullptr, 1};
  co_await yield(); // state: live(cursor) dead() borrowed()
  cursor.at = nullptr;
  print(cursor.line);
  co_await yield(); // state: live() dead(cursor) borrowed()
  print(sizeof cursor);
}

Task<> in_a_switch(int which, long kept) {
  switch (which) {
  case 0:
    co_await yield(); // state: live(kept) dead(which) borrowed()
    [[fallthrough]];
  case 1:
    print(kept);
    break;
  default:
    co_await yield(); // state: live() dead(which kept) borrowed()
  }
}

Task<long> in_conditions(long id) {
  long total = 0;
  while (long next = co_await fetch(id)) // state: live(id total) dead() borrowed()
    total += next;
  total += co_await fetch(id); // state: live(total) dead(id) borrowed()
  co_return total;
}

void explicit_object() {
  spawn([count = 1](this auto self) -> Task<> {
    co_await yield(); // state: live(self) dead() borrowed()
    print(count);
  }());
}
