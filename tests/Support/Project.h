// A workspace with a small task type, on which a test runs awaitlens.
#ifndef AWAITLENS_TESTS_SUPPORT_PROJECT_H
#define AWAITLENS_TESTS_SUPPORT_PROJECT_H

#include "Report/Json.h"
#include "Support/Workspace.h"
#include <gtest/gtest.h>

namespace awaitlens::test {

inline testing::AssertionResult has(llvm::StringRef Text,
                                    llvm::StringRef Part) {
  if (Text.contains(Part))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no '" << Part.str() << "' in:\n"
                                     << Text.str();
}

class Project : public testing::Test, protected Workspace {
protected:
  void SetUp() override {
    write("task.h", read(sourcePath("tests/cases/sizes/task.h")));
  }

  void writeUnit(const std::string &Name, const std::string &Code) const {
    write(Name, "#include \"task.h\"\n" + Code);
  }

  /// Audits the input into the file Saved.
  Result audit(std::vector<std::string> Input = {"a.cpp"},
               const std::string &Saved = "saved.json") const {
    Input.insert(Input.begin(), {"audit", "--format=json", "-o", Saved});
    Outcome Ran = awaitlens(std::move(Input));
    EXPECT_EQ(Ran.Status, 0) << Ran.Err;
    return llvm::cantFail(readResult(path(Saved)));
  }
};

inline const Coroutine &named(const Result &Document, const std::string &Name) {
  return Document.Coroutines.at(
      std::ranges::find(Document.Coroutines, Name, &Coroutine::Name) -
      Document.Coroutines.begin());
}

} // namespace awaitlens::test

#endif
