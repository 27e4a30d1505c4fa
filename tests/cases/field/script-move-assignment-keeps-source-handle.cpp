// A game's script type has a correct move constructor, but its move assignment
// leaves the handle in the source. Removing a finished script from the middle
// of the list gives one frame two owners.
#include "probe.h"
#include <coroutine>
#include <utility>
#include <vector>

class Script {
public:
  struct promise_type {
    Script get_return_object() { return Script(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };

  Script(Script &&other) noexcept : frame(std::exchange(other.frame, {})) {}
  Script &operator=(Script &&other) noexcept { // expect: double-destroy
    if (this != &other) {
      reset();
      frame = other.frame; // expect: double-destroy
#if !BUG
      other.frame = nullptr;
#endif
    }
    return *this;
  }
  ~Script() { reset(); } // expect: double-destroy

  void step() { frame.resume(); }
  bool over() const { return frame.done(); }

private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Script(Handle h) : frame(h) {}
  void reset() {
    if (frame)
      std::exchange(frame, {}).destroy(); // expect: double-destroy
  }
  Handle frame;
};

class Director {
  std::vector<Script> scripts;

public:
  void play(Script script) { scripts.push_back(std::move(script)); }
  void tick() {
    for (Script &script : scripts)
      script.step();
    std::erase_if(scripts, [](const Script &script) { return script.over(); });
  }
};

Script fade(int &level, int frames) {
  while (frames--) {
    ++level;
    co_await std::suspend_always{};
  }
}

int main() {
  int level = 0;
  Director director;
  director.play(fade(level, 1));
  director.play(fade(level, 5));
  director.tick();
  director.tick();
  insist(level == 3);
}
