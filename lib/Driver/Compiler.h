// Which program a command's compiler is, and what its name says.
#ifndef AWAITLENS_DRIVER_COMPILER_H
#define AWAITLENS_DRIVER_COMPILER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace awaitlens {

enum class CompilerFamily { Clang, Gcc, Microsoft, Other };

struct Compiler {
  CompilerFamily Family = CompilerFamily::Other;
  /// It compiles .c files as C++.
  bool IsCxx = false;
  /// Of a cross compiler, as in aarch64-linux-gnu-g++.
  std::string Target;
  /// The major version in a name such as g++-14, or else 0.
  unsigned Major = 0;
  /// The file's name as the command has it. Empty when there is no build.
  std::string Name;
  /// Absolute. Empty when this machine does not have it.
  std::string Path;
};

/// The compiler's position, which is after any launcher such as ccache.
size_t findCompiler(llvm::ArrayRef<std::string> Words);

bool hasCompilerName(llvm::StringRef Program);

/// Finds Program as a shell in Directory would, and follows the links behind a
/// neutral name such as c++.
Compiler identifyCompiler(llvm::StringRef Program, llvm::StringRef Directory);

/// As Compiler::Target, for a triple: empty if it is this machine's.
std::string crossTarget(llvm::StringRef Triple);

/// The entries of PATH, as they are written.
std::vector<std::string> searchPath();

} // namespace awaitlens

#endif
