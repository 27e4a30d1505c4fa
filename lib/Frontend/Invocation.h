// Turns a compile command into Clang's options for analysing it.
#ifndef AWAITLENS_FRONTEND_INVOCATION_H
#define AWAITLENS_FRONTEND_INVOCATION_H

#include "Model/Result.h"
#include "Model/UnitRequest.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
class DiagnosticConsumer;
} // namespace clang

namespace awaitlens {

/// Options under which the compiler writes no file and loads no plugin. Null
/// after an error, which goes to Errors. Adds to Notes what it had to change.
std::shared_ptr<clang::CompilerInvocation>
createAnalysisInvocation(const UnitCommand &Command,
                         llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                         clang::DiagnosticConsumer &Errors,
                         std::vector<std::string> &Notes);

/// Whether it may read a precompiled header or a module of the build's.
bool readsCompiledCode(const clang::CompilerInvocation &Invocation);

/// The path of the Clang whose libraries are in use.
const char *builtinClang();

Toolchain describeToolchain(const clang::CompilerInvocation &Invocation);

} // namespace awaitlens

#endif
