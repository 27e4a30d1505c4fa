// One coroutine for each shape that the viewer draws.
#include "task.h"

void fill(char *);
void consume(const char *);
bool ready();

Task leaf() {
  co_await Writable{};
  co_return 1;
}

Task buffered() {
  char buffer[4096];
  fill(buffer);
  const char *cursor = buffer + ready();
  co_await Writable{};
  consume(cursor);
  co_await leaf();
  co_return 0;
}

Task branching(bool left) {
  co_await Writable{};
  if (left)
    co_await leaf();
  else
    co_await buffered();
  do
    co_await Writable{};
  while (ready());
  co_return 0;
}

Task guarded() {
  bool failed = false;
  try {
    co_await leaf();
    ready();
  } catch (...) {
    failed = true;
  }
  if (failed)
    co_await Writable{};
  co_return 0;
}

Task sharing() {
  {
    char first[256];
    fill(first);
    co_await Writable{};
    consume(first);
  }
  {
    char second[128];
    fill(second);
    co_await Writable{};
    consume(second);
  }
  co_return 0;
}

template <int Size> Task sized() {
  char block[Size];
  fill(block);
  co_await Writable{};
  consume(block);
  co_return 0;
}

template <typename T> Task never_used(T) { co_return 0; }

Task recursive(int depth) {
  if (depth > 0)
    co_await recursive(depth - 1);
  co_return 0;
}

Task elsewhere();

Task top() {
  co_await branching(true);
  co_await sized<100>();
  co_await sized<700>();
  co_await elsewhere();
  co_return 0;
}

int main() { return run(top()) + run(recursive(3)); }
