// A small checkout with a compilation database, for running the real program.
#ifndef AWAITLENS_TESTS_DRIVER_CHECKOUT_H
#define AWAITLENS_TESTS_DRIVER_CHECKOUT_H

#include "Model/Result.h"
#include "Support/Matchers.h"
#include "Support/Workspace.h"

namespace awaitlens::test {

using Words = std::vector<std::string>;

/// It begins with include/task.h, and with src/a.cpp, whose coroutine `fill`
/// keeps SIZE bytes.
class Checkout : public Workspace {
public:
  Checkout();

  /// Lists File in build/compile_commands.json.
  void compile(const std::string &File,
               const std::string &Command = "clang++-22 -std=c++20 -O2");
  /// Writes src/NAME.cpp, with the coroutine NAME, and lists it.
  void addUnit(const std::string &Name, unsigned Bytes);

  /// The output of `audit --format=json`, which must end with Status.
  std::string auditJson(const Words &Arguments = {}, int Status = 0) const;
  Result audit(const Words &Arguments = {}, int Status = 0) const;
  /// Runs a script in which $0 is the program.
  Outcome shell(const std::string &Script) const;

private:
  std::string Entries;
};

/// A coroutine that keeps an array of Bytes across its one await.
std::string coroutineKeeping(const std::string &Name, const std::string &Bytes);

Result parsed(const std::string &Json);
Words unitsOf(const Result &Document);
/// The size of the array in a coroutineKeeping.
uint64_t keptBytes(const Result &Document, std::string_view Name = "fill");

} // namespace awaitlens::test

#endif
