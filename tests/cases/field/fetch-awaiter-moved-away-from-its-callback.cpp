// An awaiter's constructor gives its own address to the job's callback.
// The awaiter is then moved into a vector, and the callback still uses the old one.
#include "mini_coro.h"
#include <functional>
#include <memory>

struct Job {
  std::string url;
  std::function<void(Job &)> on_done;
  void *context = nullptr;
};
std::vector<std::unique_ptr<Job>> submitted;

class Fetch {
public:
  explicit Fetch(std::string url) : job_(std::make_unique<Job>()) {
    job_->url = std::move(url);
#if BUG
    job_->on_done = [this](Job &job) { complete(job); }; // expect: escaping-borrow
#else
    job_->on_done = [](Job &job) { static_cast<Fetch *>(job.context)->complete(job); };
#endif
  }
  Fetch(Fetch &&) = default;

  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    waiter_ = h;
#if !BUG
    job_->context = this;
#endif
    submitted.push_back(std::move(job_));
  }
  int await_resume() const { return size_; }

private:
  void complete(Job &job) {
    size_ = static_cast<int>(job.url.size());
    waiter_.resume();
  }
  std::unique_ptr<Job> job_;
  std::coroutine_handle<> waiter_;
  int size_ = 0;
};

std::vector<Fetch> plan_pages(int count) {
  std::vector<Fetch> pages;
  for (int page = 0; page < count; ++page)
    pages.push_back(Fetch("/page/" + std::to_string(page)));
  return pages;
}

Detached crawl(int &bytes) {
  std::vector<Fetch> pages = plan_pages(2);
  for (Fetch &page : pages)
    bytes += co_await page;
}

int main() {
  int bytes = 0;
  crawl(bytes);
  while (!submitted.empty())
    for (auto &job : std::exchange(submitted, {}))
      job->on_done(*job);
  check(bytes == 14);
}
