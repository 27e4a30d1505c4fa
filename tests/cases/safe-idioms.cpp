// Ordinary, correct code that is close to a bug. It must give no finding.
#include "mini_coro.h"
#include "pairs/reactor.h"
#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <future>
#include <list>
#include <map>
#include <mutex>
#include <ranges>
#include <span>
#include <sstream>
#include <tuple>
#include <unordered_map>
#include <variant>

Task<int> lazy(const std::string &text) {
  co_await yield();
  co_return consume(text);
}
Task<> lazy_view(std::string_view text) {
  co_await yield();
  consume(text);
}
Future<> eager(const std::string &text) {
  co_await yield();
  consume(text);
}
Task<> owning(std::string text) { co_await lazy(text); }
Task<> forwards(const std::string &text) { return lazy_view(text); }
template <typename... Jobs> Task<> each(Jobs... jobs) { ((co_await jobs), ...); }
template <typename F> Task<> run_owned(F body) { co_await body(); }

Task<> joins_in_a_loop(std::vector<std::string> names) {
  std::vector<Future<>> running;
  for (const std::string &name : names)
    running.push_back(eager(name));
  while (!running.empty()) {
    co_await running.back();
    running.pop_back();
  }
}
Task<> joins_by_index() {
  std::array<std::string, 2> names{make_text(), make_text()};
  std::vector<Future<>> running;
  for (int i = 0; i < 2; ++i)
    running.emplace_back(eager(names[i]));
  for (std::size_t i = 0; i < running.size(); ++i)
    co_await running[i];
}
Task<> joins_an_optional(bool wanted) {
  std::string text = make_text();
  std::optional<Future<>> child;
  if (wanted)
    child.emplace(eager(text));
  co_await yield();
  if (child)
    co_await *child;
}
Task<> joins_in_each_turn() {
  for (int i = 0; i < 3; ++i) {
    std::string text = make_text();
    Future<> child = eager(text);
    co_await yield();
    co_await std::move(child);
  }
}
Task<> joins_through_a_pack() {
  std::string text = make_text();
  co_await each(lazy(text), lazy(make_text()), eager(text), forwards(make_text()));
}
Task<> joins_through_a_struct() {
  struct Both {
    Future<> left, right;
  };
  std::string text = make_text();
  Both both{eager(text), eager(text)};
  co_await both.left;
  co_await both.right;
}
Task<> joins_in_a_helper() {
  std::string text = make_text();
  Future<> child = eager(text);
  auto finish = [](Future<> &future) -> Task<> { co_await future; };
  co_await finish(child);
}
Task<> joins_on_both_branches(bool early) {
  std::string text = make_text();
  Future<> child = eager(text);
  if (early) {
    co_await child;
    co_return;
  }
  co_await yield();
  co_await child;
}
Task<> joins_with_when_all() {
  std::list<std::string> texts;
  std::vector<Task<>> tasks;
  for (int i = 0; i < 3; ++i) {
    texts.push_back(make_text());
    tasks.push_back(lazy_view(texts.back()));
  }
  co_await when_all(std::move(tasks));
}
Task<> reserves_first() {
  std::vector<std::string> texts;
  texts.reserve(3);
  std::vector<Task<>> tasks;
  for (int i = 0; i < 3; ++i)
    tasks.push_back(lazy_view(texts.emplace_back(make_text())));
  co_await when_all(std::move(tasks));
}
Task<> never_awaited() {
  [[maybe_unused]] auto unused = lazy(make_text());
  co_await yield();
}
Task<> extends_the_temporary() {
  const std::string &text = make_text();
  auto pending = lazy(text);
  co_await yield();
  co_await pending;
}
Task<> reuses_a_buffer() {
  std::string buffer;
  for (int i = 0; i < 3; ++i) {
    buffer = make_text();
    co_await lazy_view(buffer);
    buffer.clear();
  }
}
Task<> fills_after_making_the_task() {
  std::string text;
  auto pending = lazy(text);
  text = make_text();
  co_await pending;
}
Task<> moves_the_owner() {
  auto text = std::make_unique<std::string>(make_text());
  const std::string &stable = *text;
  spawn([](std::unique_ptr<std::string>, const std::string &kept) -> Task<> {
    co_await lazy(kept);
  }(std::move(text), stable));
  co_return;
}
void shares_the_owner() {
  auto text = std::make_shared<std::string>(make_text());
  spawn(run_owned([text]() -> Task<> { co_await lazy(*text); }));
}
void borrows_what_lasts() {
  static const std::string banner = make_text();
  spawn(lazy_view(banner));
  spawn(lazy_view("literal"));
  spawn(owning(make_text()));
  spawn([]() -> Task<> { co_await yield(); }());
  std::string_view view = banner;
  spawn(lazy_view(view));
  spawn(lazy_view(view.substr(1)));
}
Future<> only_until_suspended(const std::string &text, int *count) {
  int sum = consume(text) + *count;
  co_await yield();
  check(sum > 0);
}
void lends_briefly() {
  int count = 1;
  only_until_suspended(make_text(), &count);
}
Task<> ignores(const std::string &, int = 0) { co_await yield(); }
void lends_what_is_ignored() { spawn(ignores(make_text())); }
void blocks_in_each_turn() {
  for (int i = 0; i < 3; ++i) {
    std::string text = make_text();
    spawn(lazy_view(text));
    run_all();
  }
  sync_wait(eager(make_text()));
}
struct Drains {
  ~Drains() { run_all(); }
};
void drains_in_a_destructor() {
  std::string text = make_text();
  Drains at_the_end;
  spawn(lazy_view(text));
}
void drains_on_a_thread() {
  std::string text = make_text();
  spawn(lazy_view(text));
  std::thread(run_all).join();
}

Task<std::string> returns_a_copy() {
  std::string line = make_text();
  std::string_view view = line;
  co_await yield();
  co_return std::string(view.substr(1));
}
Task<std::string_view> returns_its_argument(std::string_view text) {
  std::string scratch = make_text();
  co_await yield();
  co_return text.substr(scratch.size() / 64);
}
Task<std::pair<std::string, const char *>> returns_a_pair() {
  std::string name = make_text();
  co_return std::pair<std::string, const char *>{name, "tag"};
}
Task<std::error_code> returns_an_error() {
  std::error_code error = std::make_error_code(std::errc::timed_out);
  co_return error;
}
Task<std::unique_ptr<std::string>> returns_an_owner() {
  auto made = std::make_unique<std::string>(make_text());
  co_return made;
}
Task<> takes_results() {
  auto [name, tag] = co_await returns_a_pair();
  std::string text = co_await start(returns_a_copy());
  std::string_view tail = co_await returns_its_argument(text);
  const std::string &bound = co_await returns_a_copy();
  co_await yield();
  consume(name + tag + bound);
  consume(tail);
}
Generator<std::string_view> words(std::string text) {
  for (std::size_t at = 0; at < text.size(); at += 8)
    co_yield std::string_view(text).substr(at, 8);
}
Generator<std::string_view> lines() {
  for (int i = 0; i < 2; ++i) {
    std::string line = make_text();
    co_yield line;
  }
}
Generator<std::string_view> relayed() {
  for (std::string_view line : lines())
    co_yield line;
}
Task<> reads_generators() {
  auto all = words(make_text());
  std::vector<std::string_view> kept;
  for (std::string_view word : all)
    kept.push_back(word);
  for (std::string_view word : kept)
    consume(word);
  std::map<std::string, int> counts;
  for (std::string_view line : relayed()) {
    co_await lazy_view(line);
    ++counts[std::string(line)];
  }
}
Task<> searches(std::vector<std::string> texts) {
  auto found = std::find(texts.begin(), texts.end(), make_text());
  auto first = std::ranges::find(texts, make_text());
  auto lengths = texts | std::views::transform([](auto &each) { return each.size(); });
  std::ostringstream out;
  std::ostream &same = out << make_text();
  co_await yield();
  same << *found << *first << *lengths.begin();
}

struct Store {
  std::map<int, std::string> rows{{1, make_text()}};
  std::unordered_map<int, std::string> index{{1, make_text()}};
  std::vector<std::shared_ptr<std::string>> shared{std::make_shared<std::string>()};
  std::deque<std::string> queue{make_text()};
  std::vector<std::string> log;

  Task<> holds_nodes() {
    auto row = rows.find(1);
    std::string &entry = index.at(1);
    co_await yield();
    consume(row->second + entry);
  }
  Task<> holds_a_share() {
    std::shared_ptr<std::string> first = shared.front();
    std::string &text = *first;
    co_await yield();
    consume(text);
  }
  Task<> swaps_out() {
    std::vector<std::string> batch;
    batch.swap(log);
    for (const std::string &line : batch)
      co_await lazy(line);
    for (const std::string &line : std::exchange(log, {}))
      co_await lazy(line);
  }
  Task<> consumes() {
    while (!queue.empty()) {
      co_await lazy(queue.front());
      queue.pop_front();
    }
  }
  Task<> uses_before_suspending() {
    std::string &last = log.emplace_back();
    last += "x";
    co_await yield();
    log.push_back(co_await returns_a_copy());
    rows[2] = co_await returns_a_copy();
  }
  Task<> changes() {
    rows.emplace(3, make_text());
    index[3] = make_text();
    shared.clear();
    queue.push_back(make_text());
    log.push_back(make_text());
    co_return;
  }
};
void shares_a_store() {
  Store store, other;
  spawn(store.holds_nodes());
  spawn(store.holds_a_share());
  spawn(store.swaps_out());
  spawn(store.consumes());
  spawn(store.uses_before_suspending());
  spawn(store.changes());
  other.rows.clear();
  run_all();
}

std::mutex mutex;
int locked_count() {
  std::lock_guard guard(mutex);
  return 1;
}
Task<> locks_between_suspensions() {
  std::unique_lock lock(mutex, std::defer_lock);
  for (int i = 0; i < 2; ++i) {
    co_await yield();
    lock.lock();
    lock.unlock();
  }
  int count = (std::lock_guard(mutex), locked_count());
  mutex.lock();
  { std::lock_guard adopted(mutex, std::adopt_lock); }
  std::optional<std::unique_lock<std::mutex>> maybe;
  maybe.emplace(mutex);
  maybe.reset();
  co_await lazy(std::to_string(count + locked_count()));
  std::scoped_lock last(mutex);
}

thread_local std::string scratch;
thread_local Store *current;
Task<> uses_thread_locals() {
  std::string copy = scratch;
  Store *store = current;
  scratch += "x";
  co_await hop_thread();
  scratch += copy;
  store->log.size();
}

struct Queued : std::suspend_always {
  bool queued = false;
  void await_suspend(std::coroutine_handle<> self) {
    detail::run_queue.push_back(self);
    queued = true;
  }
};
struct Guarded {
  std::mutex &mutex;
  std::vector<std::coroutine_handle<>> &waiting;
  bool queued = false;
  bool await_ready() { return false; }
  bool await_suspend(std::coroutine_handle<> self) {
    std::lock_guard lock(mutex);
    waiting.push_back(self);
    queued = true;
    return queued;
  }
  void await_resume() {}
};
struct Mailbox {
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<std::coroutine_handle<>> waiting;
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> self) {
    {
      std::lock_guard lock(mutex);
      waiting.push_back(self);
    }
    changed.notify_one();
  }
  void await_resume() {}
};
struct Raced {
  std::atomic<void *> &state;
  bool await_ready() { return false; }
  bool await_suspend(std::coroutine_handle<> self) {
    void *seen = nullptr;
    while (!state.compare_exchange_weak(seen, self.address()))
      if (seen == this)
        return false;
    return true;
  }
  void await_resume() {}
};
Task<> hands_off(Mailbox &box, std::atomic<void *> &state) {
  co_await Queued{};
  co_await Guarded{mutex, box.waiting};
  co_await box;
  co_await Raced{state};
}

struct Widget {
  std::string title;
  std::shared_ptr<bool> alive = std::make_shared<bool>(true);
  ~Widget() { *alive = false; }
  Detached redraw() {
    auto still = alive;
    co_await yield();
    if (*still)
      consume(title);
  }
};
void checks_a_flag() { Widget().redraw(); }

std::list<int> waiting;
template <int Id> Task<> waits_in_line() {
  auto own = waiting.insert(waiting.end(), Id);
  co_await yield();
  waiting.erase(own);
}
Task<> also_waits() {
  auto own = waiting.insert(waiting.end(), 0);
  co_await yield();
  waiting.erase(own);
}
void removes_its_own() {
  spawn(waits_in_line<1>());
  spawn(also_waits());
  run_all();
}

Task<> waits_for_a_detached_thread(bool spins) {
  std::string text = make_text();
  std::atomic<bool> done = false;
  if (spins) {
    std::thread([&] { consume(text), done = true; }).detach();
    while (!done)
      std::this_thread::yield();
  } else {
    std::thread([&] { consume(text), done = true; }).detach();
    while (!done)
      co_await yield();
  }
}
Task<> gives_a_thread_a_copy() {
  std::string text = make_text();
  std::thread([](std::string own) { consume(own); }, text).detach();
  co_return;
}

Task<> keeps_the_exception() {
  std::exception_ptr kept;
  std::string_view text;
  try {
    co_await yield();
  } catch (const std::exception &failure) {
    kept = std::current_exception();
    text = failure.what();
  }
  co_await yield();
  consume(text);
}

Task<> adopts_a_tried_lock(std::mutex &mutex) {
  if (mutex.try_lock())
    std::lock_guard adopted(mutex, std::adopt_lock);
  co_await yield();
}

Task<> visits_with_a_copy() {
  auto task = std::visit([](auto own) -> Task<int> { co_return co_await lazy(own); },
                         std::variant<std::string>(make_text()));
  co_await task;
}

Task<> dismisses_a_deleter(std::vector<std::string> &names) {
  auto roll_back = [](std::vector<std::string> *all) { all->clear(); };
  const std::string &first = names.front();
  {
    std::unique_ptr<std::vector<std::string>, decltype(roll_back)> undo(&names, roll_back);
    co_await yield();
    undo.release();
  }
  consume(first);
}

std::atomic<std::string *> published;
Task<> clears_an_atomic() {
  std::string text = make_text();
  published.store(&text);
  co_await yield();
  published.store(nullptr);
}

struct Reseated {
  std::string own;
  std::string_view view;
  explicit Reseated(std::string_view text) : own(text), view(own) {}
  Reseated(const Reseated &other) : Reseated(other.view) {}
};
Task<> reads_its_copy(Reseated message) {
  co_await yield();
  consume(message.view);
}
void passes_a_self_pointer() { spawn(reads_its_copy(Reseated(make_text()))); }

struct Counted {
  int references = 0;
  std::string name;
  void release() {
    if (--references == 0)
      delete this;
  }
  Task<> run() {
    co_await yield();
    consume(name);
  }
};
template <class T> struct Ref {
  T *object;
  Ref(const Ref &other) : object(other.object) { ++object->references; }
  ~Ref() { object->release(); }
  T *operator->() const { return object; }
};
void drops_one_of_several_references(Ref<Counted> session) { spawn(session->run()); }

Task<std::pair<std::string, const char *>> copies_the_first_of_a_pair() {
  std::string text = make_text();
  co_await yield();
  co_return std::pair<std::string, const char *>(text.c_str(), "literal");
}
