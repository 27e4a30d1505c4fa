// The units of one database, with the editor's unsaved texts. Only jobs use it.
#ifndef AWAITLENS_LSP_PROJECT_H
#define AWAITLENS_LSP_PROJECT_H

#include "Driver/FinishedRun.h"
#include "Lsp/Document.h"
#include "Lsp/Settings.h"

namespace awaitlens {

/// Empty when there is none.
std::string databaseOf(const Document &Shown, const ServerSettings &Settings);

class Project {
public:
  /// Without a database, it has only the files that unitFor is asked about.
  Project(const ServerSettings &Settings, const OpenDocuments &Open,
          const std::string &Database);

  /// The unit that compiles it, or one that includes it, or else one of its own
  /// with borrowed flags.
  llvm::Expected<PlannedUnit> unitFor(const Document &Shown);

  /// Makes the analysis after the next edit quick.
  void prepare(const PlannedUnit &Unit) const;

  struct Checked : FinishedRun {
    /// The names of the units that would have needed analysing.
    std::set<std::string> Postponed;
  };
  /// The findings of Wanted, linked with all that is known of the other units.
  /// Those are analysed too if IsThorough.
  llvm::Expected<Checked> check(llvm::ArrayRef<PlannedUnit> Wanted,
                                bool IsThorough) const;
  /// Of one unit, with its frames.
  llvm::Expected<Checked> measure(PlannedUnit Wanted) const;

  /// Why the database's other units are not known.
  std::optional<std::string> Problem;

private:
  llvm::Expected<PlannedUnit> findUnit(const Document &Shown);
  const PlannedUnit *findIncluder(const Document &Header) const;
  RunOptions runOptions(const std::string &Root) const;
  llvm::Expected<Checked> run(std::vector<PlannedUnit> Units,
                              std::function<bool(size_t)> MayAnalyse) const;

  const ServerSettings &Settings;
  const OpenDocuments &Open;
  ProjectInput Input;
  Plan Whole;
  /// By path: the units of the files that the database does not list.
  std::map<std::string, PlannedUnit> Unlisted;
  /// The names of the units that unitFor has given.
  std::set<std::string> InWork;
};

} // namespace awaitlens

#endif
