// What is moved into a coroutine's parameter ends with that, unless the coroutine passes it on.
#include "loom.h"
#include <memory>
#include <set>
#include <string>
#include <vector>
loom::event_queue io;
struct Request {
  std::string path;
  std::shared_ptr<int> session;
};
std::vector<std::unique_ptr<Request>> archive;

loom::lazy<> route(std::unique_ptr<Request> request) { co_await loom::move_to{io}; }
loom::lazy<> file(std::unique_ptr<Request> request) {
  co_await loom::move_to{io};
  archive.push_back(std::move(request));
}
loom::lazy<> run(std::vector<std::string> words) { co_await loom::move_to{io}; }

loom::lazy<> readsAfterwards(std::unique_ptr<Request> request) {
  std::string_view path = request->path; // expect: escaping-borrow
  co_await route(std::move(request));
  insist(path[0] == '/');
}
loom::lazy<> readsBeforeTheEnd(std::unique_ptr<Request> request) {
  std::string_view path = request->path;
  loom::lazy<> routing = route(std::move(request));
  insist(path[0] == '/');
  co_await routing;
}
loom::lazy<> readsWhatWasKept(std::unique_ptr<Request> request) {
  std::string_view path = request->path;
  co_await file(std::move(request));
  insist(path[0] == '/');
}
loom::lazy<> readsAnElement(std::vector<std::string> words) {
  const std::string &name = words[0]; // expect: escaping-borrow
  co_await run(std::move(words));
  insist(!name.empty());
}
loom::lazy<> keepsTheAddress(std::unique_ptr<Request> request, std::set<Request *> &open) {
  Request *key = request.get();
  open.insert(key);
  co_await route(std::move(request));
  co_await loom::move_to{io};
  open.erase(key);
}
