// A visitor's closure is followed, although the variant's alternatives hold pointers.
#include "loom.h"
#include <string_view>
#include <variant>
extern loom::event_queue jobs;
using Request = std::variant<int, std::string_view>;
void count(int &);
void captures(const Request &request, int &served) {
  loom::launch(jobs, std::visit([&served](auto) -> loom::lazy<> { co_return count(served); }, request)); // expect: dangling-capture
}
loom::lazy<> awaits(const Request &request, int &served) {
  co_await std::visit([&served](auto) -> loom::lazy<> { co_return count(served); }, request);
}
