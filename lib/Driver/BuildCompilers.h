// Whether a build's compiler may be run, and so whose frames a unit gets.
#ifndef AWAITLENS_DRIVER_BUILDCOMPILERS_H
#define AWAITLENS_DRIVER_BUILDCOMPILERS_H

#include "Driver/Installation.h"
#include "Driver/Plan.h"
#include <map>
#include <set>

namespace awaitlens {

class BuildCompilers {
public:
  /// No program in ProjectFolders is run, unless Choice asks for it.
  BuildCompilers(CompilerChoice Choice,
                 std::vector<std::string> ProjectFolders);

  /// Gives Flags the target, the library and the language of Builder, and Unit
  /// the source of its frames.
  void adopt(const Compiler &Builder, BuildFlags &Flags, PlannedUnit &Unit);

  /// For the standard error.
  const std::set<std::string> &notes() const { return Notes; }

private:
  struct Candidate {
    Compiler Named;
    /// Present if it may be run.
    std::optional<CompilerProgram> Program;
  };

  bool isInProject(llvm::StringRef Path) const;
  Candidate vet(const Compiler &Builder) const;
  Candidate gccInPlaceOf(const Candidate &Own);
  const Candidate &choose(const Compiler &Builder);
  const Installation &installationOf(const Candidate &Chosen,
                                     const BuildFlags &Flags);

  CompilerChoice Choice;
  std::vector<std::string> ProjectFolders;
  /// The absolute entries of PATH, and those of them outside the project.
  std::vector<std::string> AbsoluteFolders, TrustedFolders;
  /// By the compiler's name and path, and then by the flags too.
  std::map<Flag, Candidate> Candidates;
  std::map<Flag, Installation> Installations;
  std::set<std::string> Notes;
};

} // namespace awaitlens

#endif
