// A library's class owns what its private helpers point at, too.
#include "loom.h"
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string_view>
template <typename Source> struct Reading : std::suspend_always {
  const Source *source;
  Source const &await_resume() const { return *source; }
};
template <typename Source> Reading<Source> read(const Source &source) {
  return {{}, &source};
}
loom::lazy<> text() {
  std::istringstream words("one two");
  co_await read(words);
}
loom::lazy<> file(const std::string &folder) {
  std::ifstream lines(folder + "/lines");
  co_await read(lines);
}
loom::lazy<> error(const std::string &cause) {
  std::runtime_error failure("failed: " + cause);
  co_await read(failure);
}
loom::lazy<> view(const std::string &cause) {
  std::string_view failure("failed: " + cause); // expect: dangling-argument
  co_await read(failure);
}
