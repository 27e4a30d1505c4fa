// From a build's commands to units.
#ifndef AWAITLENS_DRIVER_TRANSLATOR_H
#define AWAITLENS_DRIVER_TRANSLATOR_H

#include "Driver/Flags.h"
#include "Driver/Plan.h"
#include <map>
#include <set>

namespace awaitlens {

enum class CommandKind {
  Cxx,
  /// It makes a precompiled header.
  Precompile,
  /// C, assembly, CUDA and the rest.
  OtherLanguage
};

struct TranslatedCommand {
  /// Free of symbolic links.
  std::string RealFile;
  CommandKind Kind = CommandKind::Cxx;
  CompilerFamily Family = CompilerFamily::Other;
  BuildFlags Flags;
  std::optional<std::string> Error;
  /// As the compiler is given it.
  std::string File;
};

class Translator {
public:
  explicit Translator(const ProjectInput &Input);

  TranslatedCommand translate(const BuildCommand &Command);
  /// For a file that no database lists. Flags may be empty.
  TranslatedCommand translateLoose(const std::string &File,
                                   const std::string &Directory,
                                   llvm::ArrayRef<std::string> Flags);
  /// Call it once every command is translated, for those that are analysed.
  PlannedUnit toUnit(TranslatedCommand Command, llvm::StringRef Root);

  /// Of the units so far: flags that Clang does not take.
  const std::set<std::string> &ignoredFlags() const { return Ignored; }

private:
  void removeRejectedFlags(BuildFlags &Flags);
  void includePrecompiledSources(BuildFlags &Flags);

  const ProjectInput &Input;
  /// The user's own flags, which follow the build's.
  std::vector<std::string> Appended;
  std::map<std::string, Compiler> Compilers;
  /// From a precompiled header to its source.
  std::map<std::string, std::string> Precompiled;
  std::map<std::vector<std::string>, std::vector<std::string>> RejectedAmong;
  std::set<std::string> Ignored;
};

} // namespace awaitlens

#endif
