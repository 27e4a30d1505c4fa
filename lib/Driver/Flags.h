// From a command as a build wrote it to flags that are safe to act on.
#ifndef AWAITLENS_DRIVER_FLAGS_H
#define AWAITLENS_DRIVER_FLAGS_H

#include "Driver/Compiler.h"
#include "Driver/Database.h"

namespace awaitlens {

/// An option with its values.
using Flag = std::vector<std::string>;

struct BuildFlags {
  std::string Directory;
  std::vector<Flag> ForClang;
  std::vector<Flag> ForGcc;
  /// Those of ForClang that make the built-in one act as the build's compiler.
  std::vector<Flag> Imitating;
  /// Those of ForClang that a result names, one word each.
  std::vector<std::string> Shown;
  /// The values of the last -x and the last -o.
  std::string Language;
  std::string Output;
  std::vector<std::string> Inputs;
  /// -fcoroutines, with which GCC has coroutines before C++20.
  bool WantsCoroutines = false;
  std::vector<std::string> PrecompiledHeaders;
  /// Left out although they may bear on the result.
  std::vector<std::string> Ignored;
  std::vector<std::string> Notes;

  /// Among those for Clang.
  bool hasFlag(llvm::StringRef Prefix) const;
};

std::vector<std::string> flatten(llvm::ArrayRef<Flag> Flags);

/// Words come after the compiler's name. Response files are read from
/// Directory. A flag that Clang does not know is left out, unless it is one of
/// Typed: then it is most likely a mistake, and an error.
llvm::Expected<BuildFlags> readFlags(llvm::ArrayRef<std::string> Words,
                                     llvm::StringRef Directory,
                                     const Compiler &Builder,
                                     llvm::ArrayRef<std::string> Typed);

} // namespace awaitlens

#endif
