// A program with one coroutine for each kind of edit and each danger in one.
// It prints its work on stdout, and what operator new receives on stderr.
// "expect:" gives the first edit under Clang -O2, and "check:" a part of the
// reason for which it needs review.
#include <array>
#include <coroutine>
#include <cstdio>
#include <cstdlib>
#include <cstring>

std::size_t last_frame;

struct Job {
  struct promise_type {
    static void *operator new(std::size_t size) {
      last_frame = size;
      return std::malloc(size);
    }
    static void operator delete(void *frame) { std::free(frame); }
    Job get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  std::coroutine_handle<> handle;
};
using Pause = std::suspend_always;

struct Block {
  char text[600];
};
struct Noisy {
  char text[600] = "noisy";
  [[gnu::noinline]] ~Noisy() { std::printf("%s ends\n", text); }
};
struct Sleep : Pause {
  long ticks;
  void await_resume() const { std::printf("slept %ld\n", ticks); }
};

const char *kept = "";
[[gnu::noinline]] void keep(const char *text) { kept = text; }
[[gnu::noinline]] Block make_block(int number) {
  Block block;
  std::snprintf(block.text, sizeof block.text, "block %d", number);
  return block;
}
[[gnu::noinline]] long length(const Block &block) {
  return std::strlen(block.text);
}
[[gnu::noinline]] long length(const Noisy &noisy) {
  return std::strlen(noisy.text);
}
inline void log_number(int number) {
  char line[600];
  std::snprintf(line, sizeof line, "logged %d", number);
  keep(line);
  std::puts(kept);
}

// expect: narrow-scope
Job dead_buffer(int n) {
  char line[600];
  std::snprintf(line, sizeof line, "dead %d", n);
  std::puts(line); // a comment stays with its line
  co_await Pause{};
}

// expect: narrow-scope
Job dead_array(int n) {
  std::array<char, 600> line;
  std::snprintf(line.data(), 600, "array %d", n);
  std::puts(line.data());
  co_await Pause{};
}

// expect: move-declaration
Job declared_early(int n) {
  char line[600] = "declared";
  co_await Pause{};
  std::snprintf(line + 8, 100, " early %d", n);
  std::puts(line);
}

// expect: brace-case
// check: is passed to 'keep'
Job bare_case(int n) {
  switch (n) {
  case 3:
    char line[600];
    std::snprintf(line, sizeof line, "case %d", n);
    keep(line);
    std::puts(kept);
    break;
  default:
    std::puts("default");
  }
  co_await Pause{};
}

// expect: extract-helper
Job gives_a_result(int n) {
  char line[600];
  int size = std::snprintf(line, sizeof line, "result %d", n);
  std::puts(line);
  co_await Pause{};
  std::printf("%d\n", size);
}

// `kept` still points at `line` during the await.
// expect: none
Job escapes_in_loop(int n) {
  while (n--) {
    char line[600];
    std::snprintf(line, sizeof line, "loop %d", n);
    keep(line);
    std::puts(kept);
    co_await Pause{};
  }
}

// expect: extract-helper
Job inlined_in_loop(int n) {
  while (n--) {
    log_number(n);
    co_await Pause{};
  }
}

// expect: hoist-temporary
Job awaited_temporary(int n) {
  co_await Sleep{{}, length(make_block(n))};
}

// expect: hoist-temporary
// check: the destructor of a temporary
Job awaited_noisy_temporary(int) {
  co_await Sleep{{}, length(Noisy())};
}

// expect: narrow-scope
// check: the destructor of 'noisy' would run earlier
Job destructor_pending(int) {
  Noisy noisy;
  std::puts(noisy.text);
  co_await Pause{};
  std::puts("resumed");
}

// The edit would be a use after scope, which only ASan or a reader can tell.
// expect: narrow-scope
// check: is passed to
Job read_through_global(int n) {
  static void (*volatile hidden)(const char *) = keep;
  char line[600];
  std::snprintf(line, sizeof line, "global %d", n);
  hidden(line);
  co_await Pause{};
  std::puts(kept);
}

// expect: move-declaration
// check: would be initialised later
Job initialised_early(int n) {
  Block block = make_block(n++);
  co_await Pause{};
  std::printf("%s %d\n", block.text, n);
}

// expect: narrow-scope
// check: preprocessor
Job with_directive(int n) {
  char line[600];
  std::snprintf(line, sizeof line, "directive %d", n);
#ifndef QUIET
  std::puts(line);
#endif
  std::puts(line);
  co_await Pause{};
}

// expect: none
Job read_through_alias(int n) {
  char line[600];
  std::snprintf(line, sizeof line, "alias %d", n);
  const char *tail = line + 2;
  co_await Pause{};
  std::puts(tail);
}

// expect: none
Job read_in_another_build(int n) {
  char line[600];
  std::snprintf(line, sizeof line, "build %d", n);
  std::puts(line);
  co_await Pause{};
#ifdef VERBOSE
  std::puts(line);
#endif
}

// expect: none
Job carried_between_iterations(int n) {
  char line[600] = "";
  while (n--) {
    co_await Pause{};
    std::strcat(line, "x");
    std::puts(line);
  }
}

// expect: none
Job jumps_back(int n) {
  char line[600] = "";
again:
  std::strcat(line, "y");
  std::puts(line);
  co_await Pause{};
  if (n--)
    goto again;
}

[[gnu::noinline]] void run(const char *name, Job (*start)(int)) {
  Job job = start(3);
  std::fprintf(stderr, "%s %zu\n", name, last_frame);
  while (!job.handle.done()) {
    job.handle.resume();
    std::printf("%s suspends\n", name);
  }
  job.handle.destroy();
}

#define RUN(name) run(#name, name)
int main() {
  RUN(dead_buffer);
  RUN(dead_array);
  RUN(declared_early);
  RUN(bare_case);
  RUN(gives_a_result);
  RUN(escapes_in_loop);
  RUN(inlined_in_loop);
  RUN(awaited_temporary);
  RUN(awaited_noisy_temporary);
  RUN(destructor_pending);
  RUN(read_through_global);
  RUN(initialised_early);
  RUN(with_directive);
  RUN(read_through_alias);
  RUN(read_in_another_build);
  RUN(carried_between_iterations);
  RUN(jumps_back);
}
