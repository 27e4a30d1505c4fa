// From a build's commands to units.
#ifndef AWAITLENS_DRIVER_TRANSLATOR_H
#define AWAITLENS_DRIVER_TRANSLATOR_H

#include "Config/Config.h"
#include "Driver/BuildCompilers.h"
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
  Compiler Builder;
  /// The build's own, after the compiler's name.
  std::vector<std::string> Words;
  std::string Directory;
  BuildFlags Flags;
  std::optional<std::string> Error;
  /// As the compiler is given it.
  std::string File;
  /// Of a unity build: the sources that it includes.
  std::vector<std::string> Members;
  /// The header that the database lists, where the command compiles a source.
  std::string ListedHeader;
  /// Its flags are another file's, whose language need not be its own.
  bool IsBorrowed = false;
  std::vector<std::string> Notes;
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
  PlannedUnit toUnit(TranslatedCommand Command, llvm::StringRef Root,
                     const Config &Governing, BuildCompilers &Builders);

  /// Of the units so far: flags that Clang does not take.
  const std::set<std::string> &ignoredFlags() const { return Ignored; }

private:
  void readWords(TranslatedCommand &Command,
                 const Config &Governing = {}) const;
  void removeRejectedFlags(BuildFlags &Flags);
  void includePrecompiledSources(BuildFlags &Flags);
  void replacePrecompiledIncludes(BuildFlags &Flags) const;

  const ProjectInput &Input;
  /// The user's own flags, which follow the build's.
  std::vector<std::string> Appended;
  /// By the program and the folder in which it is looked for.
  std::map<std::pair<std::string, std::string>, Compiler> Compilers;
  /// From a precompiled header to its source.
  std::map<std::string, std::string> Precompiled;
  std::map<std::vector<std::string>, std::vector<std::string>> RejectedAmong;
  std::set<std::string> Ignored;
};

} // namespace awaitlens

#endif
