// Writing a file so that a failure leaves the old one whole.
#ifndef AWAITLENS_DRIVER_OUTPUT_H
#define AWAITLENS_DRIVER_OUTPUT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

using Writer = llvm::function_ref<void(llvm::raw_ostream &)>;

/// "" and "-" are the standard output. A device or a pipe is written in place;
/// a file is replaced in one step, and keeps its permissions and the links to
/// it.
llvm::Error writeOutput(llvm::StringRef Path, Writer Write);

/// Fails if writeOutput plainly would, or would replace a source file or one of
/// Inputs. Call it before a long analysis.
llvm::Error checkWritable(llvm::StringRef Path,
                          llvm::ArrayRef<std::string> Inputs = {});

/// Whether writeOutput would replace a file.
bool wouldReplace(llvm::StringRef Path);

enum class Durability { SurvivesPowerLoss, None };
llvm::Error replaceFile(llvm::StringRef Path, Writer Write, Durability Needed);

} // namespace awaitlens

#endif
