// What the name of a command's compiler says. The compiler is never run.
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
};

/// The compiler's position, which is after any launcher such as ccache.
size_t findCompiler(llvm::ArrayRef<std::string> Words);

/// Follows the links behind a neutral name such as c++.
Compiler identifyCompiler(llvm::StringRef Program);

} // namespace awaitlens

#endif
