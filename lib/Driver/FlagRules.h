// Which of a build's flags reach a compiler. Only flags that change what the
// code means, or how it is compiled, do: none that runs, loads or writes.
#ifndef AWAITLENS_DRIVER_FLAGRULES_H
#define AWAITLENS_DRIVER_FLAGRULES_H

#include "llvm/ADT/StringRef.h"

namespace llvm::opt {
class Option;
} // namespace llvm::opt

namespace awaitlens {

/// -I, -isystem, -include and their like.
bool isIncludeOption(const llvm::opt::Option &Known);

/// For an option of Clang's driver or, behind -Xclang, of its front end.
bool reachesClang(const llvm::opt::Option &Known);

/// For an option of the preprocessor, which both compilers spell alike.
bool reachesGcc(const llvm::opt::Option &Known);
/// For a flag of one word, as it was written.
bool reachesGcc(llvm::StringRef Flag);

/// GCC's own, and acted on by adoptDialect.
bool isDialectFlag(llvm::StringRef Flag);

/// It reads or writes a profile of the running program.
bool isProfileFlag(llvm::StringRef Flag);

/// A flag that is left out whatever it does, so that nobody need be told.
bool isIrrelevant(llvm::StringRef Flag);

/// It belongs to one of GCC's families of flags, so it is no typing mistake.
bool looksLikeGccFlag(llvm::StringRef Flag);

} // namespace awaitlens

#endif
