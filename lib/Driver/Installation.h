// What a compiler is, and where its standard library lies.
#ifndef AWAITLENS_DRIVER_INSTALLATION_H
#define AWAITLENS_DRIVER_INSTALLATION_H

#include "Driver/Flags.h"
#include "Model/UnitRequest.h"

namespace awaitlens {

struct Installation {
  CompilerFamily Family = CompilerFamily::Other;
  /// Empty, or 0, when it is not known.
  std::string Version;
  unsigned Major = 0;
  /// As Compiler::Target.
  std::string Target;
  /// They make the built-in Clang find this compiler's headers. Absent when
  /// those were not found.
  std::optional<std::vector<Flag>> HeaderFlags;
};

/// From the folders around the program, which is not run.
Installation inspectInstallation(const Compiler &Builder);

/// From the program's own account. Flags are those that choose a library.
llvm::Expected<Installation> askCompiler(const CompilerProgram &Program,
                                         llvm::ArrayRef<std::string> Flags);

} // namespace awaitlens

#endif
