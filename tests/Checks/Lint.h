// A workspace in which a test runs `awaitlens lint`.
#ifndef AWAITLENS_TESTS_CHECKS_LINT_H
#define AWAITLENS_TESTS_CHECKS_LINT_H

#include "Support/Cases.h"
#include "Support/Project.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace awaitlens::test {

using Words = std::vector<std::string>;

/// The lines of a case that end in `// expect:`.
struct MarkedLines {
  MarkedLines(std::string Path, const std::string &Source)
      : File(std::move(Path)) {
    for (auto [Index, Line] : llvm::enumerate(linesOf(Source)))
      if (Line.contains("// expect:"))
        Lines.insert(Index + 1);
  }

  /// Those with a finding or a note. A finding without any is a failure.
  std::set<unsigned> toldBy(const std::vector<Finding> &Findings) const {
    std::set<unsigned> Told;
    for (const Finding &Each : Findings) {
      std::vector<Location> Places{Each.Where};
      for (const Note &Step : Each.Notes)
        Places.push_back(Step.Where);
      std::erase_if(Places, [&](const Location &Where) {
        return !File.ends_with(Where.File) || !Lines.contains(Where.Line);
      });
      EXPECT_FALSE(Places.empty())
          << toString(Each.Where) << ": " << Each.Message;
      for (const Location &Where : Places)
        Told.insert(Where.Line);
    }
    return Told;
  }

  std::string File;
  std::set<unsigned> Lines;
};

class Lint : public Project {
protected:
  /// The arguments go before `--`, and the flags after it.
  std::vector<Finding> lint(Words Arguments, const Words &Flags = {}) const {
    Arguments.insert(Arguments.begin(), {"lint", "--no-fixes", "--format=json",
                                         "-o", "lint.json"});
    Arguments.insert(Arguments.end(),
                     {"--", "-std=c++20", "-I" + sourcePath("tests/cases")});
    llvm::append_range(Arguments, Flags);
    Outcome Ran = awaitlens(Arguments);
    std::vector<Finding> Findings =
        llvm::cantFail(readResult(path("lint.json"))).Findings;
    EXPECT_EQ(Ran.Status, Findings.empty() ? 0 : 1) << Ran.Err;
    return Findings;
  }

  /// The rules that report on code which uses mini_coro.h.
  Words rulesIn(const std::string &Code, Words Arguments = {}) const {
    write("a.cpp", "#include \"mini_coro.h\"\n" + Code);
    Arguments.emplace_back("a.cpp");
    std::vector<Finding> Findings = lint(Arguments);
    std::erase_if(Findings, [](const Finding &Each) {
      return Each.Where.File != "a.cpp";
    });
    return rulesOf(Findings);
  }

  Words qtFlags() const {
    std::string Qt =
        "/usr/include/" +
        llvm::StringRef(run({"g++", "-dumpmachine"}).Out).trim().str() + "/qt6";
    return {"-fPIC",
            "-isystem" + Qt,
            "-isystem" + Qt + "/QtCore",
            "-isystem" + Qt + "/QtQml",
            "-isystem/usr/include/qcoro6",
            "-isystem/usr/include/qcoro6/qcoro"};
  }

  static Words rulesOf(const std::vector<Finding> &Findings) {
    Words Rules;
    for (const Finding &Each : Findings)
      Rules.emplace_back(nameOf(Each.Kind));
    return Rules;
  }

  /// A line that ends in `// expect: RULE...` has such a finding, or a note of
  /// one.
  void expectMarked(const std::string &File,
                    const std::vector<Finding> &Findings) const {
    std::string Source = read(File);
    EXPECT_LE(Findings.size(), 3U);
    EXPECT_TRUE(has(Source, "// expect:"));
    for (auto [Index, Line] : llvm::enumerate(linesOf(Source))) {
      llvm::StringRef Wanted = Line.split("// expect:").second;
      auto IsHere = [&](const auto &Placed) {
        return Placed.Where.Line == Index + 1;
      };
      auto Tells = [&](const Finding &Each) {
        return Wanted.contains(nameOf(Each.Kind)) &&
               (IsHere(Each) || llvm::any_of(Each.Notes, IsHere));
      };
      EXPECT_TRUE(Wanted.empty() || llvm::any_of(Findings, Tells))
          << Line.str();
    }
  }
};

class LintEach : public Lint,
                 public testing::WithParamInterface<std::string> {};

} // namespace awaitlens::test

#endif
