// Prints what operator new receives for each coroutine, and where its variables
// really are: lines of "coroutine variable number", with "size" as a variable.
#include <coroutine>
#include <cstdio>
#include <cstdlib>

const char *running;
char *frame;

struct Job {
  struct promise_type {
    [[gnu::noinline]] static void *operator new(std::size_t size) {
      std::printf("%s size %zu\n", running, size);
      return frame = static_cast<char *>(std::aligned_alloc(64, (size + 63) / 64 * 64));
    }
    static void operator delete(void *block) { std::free(block); }
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

const void *volatile escaped;
[[gnu::noinline]] void locate(const char *name, const void *address) {
  escaped = address;
  std::printf("%s %s %td\n", running, name, static_cast<const char *>(address) - frame);
}
#define LOCATE(variable) locate(#variable, &variable)

struct Record {
  long key;
  char text[40];
};

Job mixed_sizes() {
  char tag = 1;
  double weight = 2;
  short pair[2] = {};
  Record record = {};
  LOCATE(tag), LOCATE(weight), LOCATE(pair), LOCATE(record);
  co_await std::suspend_always{};
  LOCATE(tag), LOCATE(weight), LOCATE(pair), LOCATE(record);
}

Job two_scopes() {
  {
    char first[100];
    LOCATE(first);
    co_await std::suspend_always{};
    LOCATE(first);
  }
  {
    long second[20];
    LOCATE(second);
    co_await std::suspend_always{};
    LOCATE(second);
  }
}

Job parameters(Record record, int count) {
  for (int turn = 0; turn < 2; ++turn) {
    LOCATE(record), LOCATE(count), LOCATE(turn);
    co_await std::suspend_always{};
  }
}

// Through a pointer, so that no frame is elided.
template <typename... Arguments>
void run(const char *name, Job (*coroutine)(Arguments...), Arguments... arguments) {
  Job (*volatile start)(Arguments...) = coroutine;
  running = name;
  std::coroutine_handle<> handle = start(arguments...).handle;
  while (!handle.done())
    handle.resume();
  handle.destroy();
}

int main() {
  run("mixed_sizes", mixed_sizes);
  run("two_scopes", two_scopes);
  run("parameters", parameters, Record{}, 1);
}
