// A wrapper meant for lambdas awaited on the spot holds only a pointer to the lambda.
// A streaming task stores the wrapper and runs it after the lambda has been destroyed.
#include "tide.h"
#include <functional>

template <typename F> class pinned_lambda {
  F *target;

public:
  explicit pinned_lambda(F &&f) : target(&f) {}
  auto operator()() const { return (*target)(); }
};

struct managed_task {
  virtual tide::eventual<> run() = 0;
  virtual ~managed_task() = default;
};

class streaming_task final : public managed_task {
  std::function<tide::eventual<>()> action;

public:
  explicit streaming_task(std::function<tide::eventual<>()> a) : action(std::move(a)) {}
  tide::eventual<> run() override {
    co_await tide::pause(3);
    co_await action();
  }
};

struct task_handle {
  std::shared_ptr<managed_task> task;
  tide::eventual<> done;
};

struct task_module {
  template <typename T, typename... A> tide::eventual<task_handle> make_and_start(A... args) {
    co_await tide::pause();
    std::shared_ptr<managed_task> task = std::make_shared<T>(std::move(args)...);
    co_return task_handle{task, task->run()};
  }
};

struct node_service {
  task_module tasks;
  int streamed = 0;

  tide::eventual<> rebuild(std::string source_site) {
#if BUG
    auto handle = co_await tasks.make_and_start<streaming_task>( // expect: dangling-capture
        pinned_lambda([this, source_site]() -> tide::eventual<> { // expect: dangling-capture
          co_await tide::pause();
          streamed += weigh(source_site); // expect: dangling-capture
        }));
#else
    auto handle = co_await tasks.make_and_start<streaming_task>(
        [this, source_site]() -> tide::eventual<> {
          co_await tide::pause();
          streamed += weigh(source_site);
        });
#endif
    co_await std::move(handle.done);
  }
};

int main() {
  node_service node;
  tide::finish(node.rebuild(long_word()));
  insist(node.streamed == weigh(long_word()));
}
