// A command as data: parsing, --help, the manual and completion all read it.
#ifndef AWAITLENS_TOOL_COMMAND_H
#define AWAITLENS_TOOL_COMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace awaitlens {

class Arguments;

enum class ExitStatus { Done = 0, Findings = 1, Failure = 2 };

struct Option {
  /// With its dashes: "--top", "-o".
  llvm::StringRef Name;
  /// What help calls the value. FILE and DIR are paths. Empty for a switch.
  llvm::StringRef Value;
  llvm::StringRef Help;
  /// When not empty: the only values, the default first.
  std::vector<llvm::StringRef> Choices;
  /// The long name of a short option.
  llvm::StringRef Alias;
  /// The value may be left out, and so must follow a '='.
  bool ValueIsOptional = false;
};

struct OptionGroup {
  llvm::StringRef Title;
  std::vector<Option> Options;
};

struct Example {
  llvm::StringRef Line;
  llvm::StringRef Meaning;
};

struct Command {
  llvm::StringRef Name;
  /// As in "NAME|FILE:LINE [INPUT]".
  llvm::StringRef Operands;
  llvm::StringRef Summary;
  std::vector<OptionGroup> Groups;
  std::vector<Example> Examples;
  /// An error is printed, and gives ExitStatus::Failure.
  llvm::Expected<ExitStatus> (*Run)(const Arguments &) = nullptr;

  const Option *find(llvm::StringRef Spelling) const;
};

/// By name.
llvm::ArrayRef<Command> commands();

/// A static one of these adds a command to the program.
struct CommandRegistration {
  explicit CommandRegistration(Command Added);
};

Option formatOption(std::vector<llvm::StringRef> Formats);
Option outputOption();

} // namespace awaitlens

#endif
