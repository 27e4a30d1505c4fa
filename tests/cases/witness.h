// What the programs of scripts/bodies.py are made of: things that print what happens to them.
// It stands in for the standard library, whose headers would take most of the judge's time.
#pragma once
#include <cassert>
#include <coroutine>
#include <cstdio>
#include <cstring>

#define APART __attribute__((noinline))
#define INLINED inline __attribute__((always_inline))
#ifdef NDEBUG
#define DEBUG_ONLY(...)
#else
#define DEBUG_ONLY(...) __VA_ARGS__
#endif

inline int ticks;
APART inline long say(long number, const char *label = "value") {
  std::printf("%s %ld\n", label, number);
  return number;
}
APART inline int tick() { return say(++ticks, "tick"); }
APART inline int show(const char *text) { return std::printf("text %s\n", text); }
APART inline void fill(char *text, int seed) { std::snprintf(text, 16, "<%d>", seed); }
APART inline int risk(bool fails) { return fails ? throw 7 : 0; }

template <int N> struct Blob {
  char text[N];
  char *data() { return text; }
};
template <int N> APART Blob<N> make(int seed) {
  Blob<N> blob{};
  fill(blob.text, seed);
  return blob;
}
template <class T> APART int weigh(const T &given) { return show(given.text) + given.text[1]; }
template <class T> APART int take(T given) { return show(given.text); }
template <class T> const T &same(const T &given) { return given; }
template <int N> INLINED int report(int seed) {
  char line[N];
  fill(line, seed);
  return show(line);
}

// Copies and moves print, but the destructor is trivial.
template <int N> struct Loud {
  char text[N];
  explicit Loud(int seed) { fill(text, say(seed, "construct")); }
  Loud(const Loud &other) { fill(text, say(other.text[1], "copy")); }
  Loud(Loud &&other) { fill(text, say(other.text[1], "move")); }
};
template <int N> struct Noisy : Loud<N> {
  explicit Noisy(int seed) : Loud<N>(seed) {}
  Noisy(const Noisy &) = default;
  Noisy(Noisy &&) = default;
  ~Noisy() { say(this->text[1], "destroy"); }
};
// Like a string: the destructor only frees memory.
template <int N> struct Owner {
  char *text = new char[16];
  char spare[N];
  explicit Owner(int seed) { fill(text, seed); }
  Owner(const Owner &) = delete;
  ~Owner() { delete[] text; }
};
// A copy still points into its source.
template <int N> struct Inward {
  char own[N];
  char *text = own;
  explicit Inward(int seed) { fill(own, seed); }
  Inward(const Inward &other) : text(other.text) {}
};
template <int N> struct Enrolled {
  char text[N];
  Enrolled(const char **list, int seed) {
    fill(text, seed);
    *list = text;
  }
  // Not trivial, so that the language demands that it is returned in place.
  Enrolled(const Enrolled &other) { std::strcpy(text, other.text); }
};
template <int N> struct Heir : Enrolled<N> {
  using Enrolled<N>::Enrolled;
};
struct View {
  const char *text = "none";
  View() = default;
  View(const char *given) : text(given) {}
  void point(const char *given) { text = given; }
};
struct LastWord {
  const char *text;
  ~LastWord() { show(text); }
};
struct Bits {
  unsigned low : 3;
  unsigned wide : 20;
};
struct Pair {
  long first, second;
};
enum Colour { red, green };

#define WHICH(Type) inline int which(Type) { return show(#Type); }
WHICH(int) WHICH(unsigned) WHICH(long) WHICH(unsigned long) WHICH(char) WHICH(bool) WHICH(Colour)
WHICH(char *) WHICH(const char *)
// Prints how an argument was bound: its category, its qualifiers and its size.
template <class T> int bound(T &&) {
  return say(sizeof(T), "size") + say(__is_same(T, T &), "lvalue");
}
template <class T> int bound(const T &) { return say(sizeof(T), "const"); }
template <class T> int bound(volatile T &) { return say(sizeof(T), "volatile"); }

struct Send : std::suspend_always {
  long value;
  explicit Send(long first, long second = 0) : value(say(first * 3 + second, "send")) {}
  Send then(long next) const { return Send(value, next); }
  Send operator<<(long next) const { return then(next); }
  long await_resume() const { return value; }
};
// Reads what it was lent only after the suspension.
struct Lend : std::suspend_always {
  const char *text;
  explicit Lend(const char *given) : text(given) {}
  int await_resume() const { return show(text); }
};
struct Risk : std::suspend_always {
  bool fails;
  explicit Risk(bool given) : fails(given) {}
  void await_resume() const { risk(fails); }
};
using Pause = std::suspend_always;

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    Pause initial_suspend() { return {}; }
    Pause final_suspend() noexcept { return {}; }
    Send yield_value(long given) { return Send(given); }
    void return_value(long given) { say(given, "return"); }
    void unhandled_exception() { show("unhandled"); }
  };
  std::coroutine_handle<> handle;
};

// Overwrites what a resumption has left on the stack.
APART inline void scribble() {
  char junk[16384];
  std::memset(junk, '!', sizeof junk);
  asm volatile("" : : "r"(junk) : "memory");
}
// Takes every branch, and in the last runs destroys the coroutine while it is suspended.
APART inline void drive(Task (*start)(int)) {
  ticks = 0;
  for (int run = 0; run < 8; ++run) {
    std::coroutine_handle<> handle = start(run % 4).handle;
    for (int left = run < 4 ? 1000 : run - 3; left && !handle.done(); --left) {
      handle.resume();
      scribble();
      show("suspended");
    }
    handle.destroy();
  }
}
