// A workspace with a small task type, on which a test runs awaitlens.
#ifndef AWAITLENS_TESTS_SUPPORT_PROJECT_H
#define AWAITLENS_TESTS_SUPPORT_PROJECT_H

#include "Support/Matchers.h"
#include "Support/Workspace.h"
#include "Json/Json.h"

namespace awaitlens::test {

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

} // namespace awaitlens::test

#endif
