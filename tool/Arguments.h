// What the user typed after a command's name.
#ifndef AWAITLENS_TOOL_ARGUMENTS_H
#define AWAITLENS_TOOL_ARGUMENTS_H

#include "Command.h"
#include <map>
#include <optional>

namespace awaitlens {

/// Its functions take an Option::Name.
class Arguments {
public:
  static llvm::Expected<Arguments> parse(const Command &Chosen,
                                         llvm::ArrayRef<const char *> Words);

  bool has(llvm::StringRef Name) const { return !values(Name).empty(); }
  /// Every value that it was given, in order.
  llvm::ArrayRef<std::string> values(llvm::StringRef Name) const;
  /// The last value, or else the first choice, or else nothing.
  std::string value(llvm::StringRef Name) const;
  /// These two leave Out alone when the option is not given.
  llvm::Error readNumber(llvm::StringRef Name, unsigned &Out) const;
  llvm::Error readBytes(llvm::StringRef Name, std::optional<uint64_t> &Out,
                        uint64_t BareUnit = 1) const;
  /// "--top takes a whole number, not 'x'"
  llvm::Error invalid(llvm::StringRef Name, llvm::StringRef Wanted) const;

  /// The values of -o and --write-baseline.
  std::vector<std::string> outputs() const;
  /// Fails if an output cannot be written, or would replace one of Inputs.
  llvm::Error checkOutputs(llvm::ArrayRef<std::string> Inputs) const;

  std::vector<std::string> Operands;
  /// What follows "--".
  std::optional<std::vector<std::string>> CompilerFlags;

private:
  const Command *Chosen = nullptr;
  std::map<llvm::StringRef, std::vector<std::string>> Values;
};

} // namespace awaitlens

#endif
