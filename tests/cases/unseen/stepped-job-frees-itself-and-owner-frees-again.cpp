// A job type frees its frame on reaching the end, and its owner's destructor frees the frame too.
// Jobs that are stopped early are fine; one that runs to the end is destroyed twice.
#include "probe.h"
#include <coroutine>
#include <utility>
#include <vector>

class job {
public:
  struct promise_type {
    job get_return_object() { return job(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
#if BUG
    std::suspend_never final_suspend() noexcept { return {}; } // expect: double-destroy
#else
    std::suspend_always final_suspend() noexcept { return {}; }
#endif
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };

  job(job &&other) noexcept : frame(std::exchange(other.frame, {})) {}
  ~job() {
    if (frame)
      frame.destroy(); // expect: double-destroy
  }
  void step() { frame.resume(); }

private:
  explicit job(std::coroutine_handle<promise_type> h) : frame(h) {}
  std::coroutine_handle<promise_type> frame;
};

job print_pages(std::string text, int pages, int &ink) {
  for (int page = 0; page < pages; ++page) {
    ink += weigh(text);
    co_await std::suspend_always{};
  }
}

class spooler {
  std::vector<job> jobs;

public:
  void add(job next) { jobs.push_back(std::move(next)); }
  void run(int rounds) {
    while (rounds--)
      for (job &one : jobs)
        one.step();
  }
};

int main() {
  int ink = 0;
  {
    spooler printer;
    printer.add(print_pages(long_word(), 9, ink));
    printer.add(print_pages(long_word(), 2, ink));
    printer.run(3);
  }
  insist(ink == 5 * weigh(long_word()));
}
