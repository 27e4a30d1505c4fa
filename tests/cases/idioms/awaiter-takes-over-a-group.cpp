// The results do not point at a group of tasks that was moved into its awaiter.
#include "loom.h"
#include <string_view>
#include <vector>
using Texts = std::vector<std::string_view>;
using Tasks = std::vector<loom::lazy<std::string_view>>;
struct Gather {
  Tasks tasks;
  Texts results;
  bool await_ready() const { return tasks.empty(); }
  void await_suspend(std::coroutine_handle<>);
  Texts await_resume() { return std::move(results); }
};
struct Group {
  Tasks tasks;
  Gather operator co_await() && { return {std::move(tasks), {}}; }
};
loom::lazy<Texts> gather(Tasks tasks) { co_return co_await Group{std::move(tasks)}; }

loom::lazy<std::string_view> trim(const std::string &text) { co_return text; }
loom::lazy<> stillRunsThem() {
  Tasks tasks;
  tasks.push_back(trim(std::string(40, 'x'))); // expect: dangling-argument
  co_await Group{std::move(tasks)};
}
