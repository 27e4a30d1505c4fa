// A continuation is a coroutine lambda that captures this and a limit. The
// chaining helper frees the closure when the lambda first suspends.
#include "tide.h"

template <typename T, typename F>
tide::eventual<T> chain(tide::eventual<T> first, F next) {
  T value = co_await std::move(first);
  auto step = std::make_unique<F>(std::move(next));
  auto rest = (*step)(std::move(value));
  step.reset();
  co_return co_await std::move(rest);
}

struct Diary {
  std::vector<std::string> pages;
  tide::eventual<std::vector<std::string>> unread() {
    co_await tide::pause();
    co_return pages;
  }
};

tide::eventual<Diary> open_diary() {
  co_await tide::pause();
  co_return Diary{{long_word('a'), long_word('b')}};
}

class Courier {
  std::vector<std::string> backlog;

public:
  tide::eventual<Diary> attach(std::size_t limit) {
#if BUG
    return chain(open_diary(),
                 [this, limit](Diary diary) -> tide::eventual<Diary> {
                   auto pages = co_await diary.unread();
                   for (auto &page : pages)
                     if (backlog.size() < limit)
                       backlog.push_back(std::move(page));
                   co_return diary;
                 });
#else
    Diary diary = co_await open_diary();
    auto pages = co_await diary.unread();
    for (auto &page : pages)
      if (backlog.size() < limit)
        backlog.push_back(std::move(page));
    co_return diary;
#endif
  }
  std::size_t waiting() const { return backlog.size(); }
};

int main() {
  Courier courier;
  tide::finish(courier.attach(8));
  insist(courier.waiting() == 2);
}
