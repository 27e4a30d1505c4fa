// A small checkout with a compilation database, for running the real program.
#ifndef AWAITLENS_TESTS_DRIVER_PROJECT_H
#define AWAITLENS_TESTS_DRIVER_PROJECT_H

#include "Model/Result.h"
#include "Support/Workspace.h"
#include <gtest/gtest.h>

namespace awaitlens::test {

using Words = std::vector<std::string>;

/// It begins with include/task.h, and with src/a.cpp, whose coroutine `fill`
/// keeps SIZE bytes.
class Project : public Workspace {
public:
  Project();

  /// Lists File in build/compile_commands.json.
  void compile(const std::string &File,
               const std::string &Command = "clang++ -std=c++20 -O2");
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
const Coroutine &coroutineNamed(const Result &Document, std::string_view Name);
/// The size of the array in a coroutineKeeping.
uint64_t keptBytes(const Result &Document, std::string_view Name = "fill");

::testing::AssertionResult contains(const std::string &Text,
                                    const std::string &Part);

} // namespace awaitlens::test

#endif
