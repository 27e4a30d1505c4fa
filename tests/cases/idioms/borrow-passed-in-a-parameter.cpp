// A field of a request carries a view to the handler that is awaited with it.
#include "loom.h"
#include <string>
#include <vector>
extern loom::executor &pool;
void use(std::string_view);
struct Request {
  std::string_view rest;
  std::vector<std::string_view> tags;
};
loom::lazy<> handle(Request &request) {
  co_await loom::move_to{pool};
  use(request.rest);
}
loom::lazy<> passes(Request &request, bool allowed) {
  std::string path = "path";
  request.rest = path;
  if (allowed)
    co_await handle(request);
}
loom::lazy<> onlyLeaves(Request &request) {
  std::string path = "path";
  request.rest = path; // expect: escaping-borrow
  co_await loom::move_to{pool};
}
loom::lazy<> adds(Request &request) {
  std::string path = "path";
  request.tags.push_back(path); // expect: escaping-borrow
  co_await handle(request);
}
loom::lazy<> endsFirst(Request &request) {
  {
    std::string path = "path";
    request.rest = path; // expect: escaping-borrow
  }
  co_await handle(request); // expect: dangling-argument
}
