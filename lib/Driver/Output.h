// Writing a file so that a failure leaves the old one whole.
#ifndef AWAITLENS_DRIVER_OUTPUT_H
#define AWAITLENS_DRIVER_OUTPUT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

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

/// What becomes of a file that cannot keep its hard links, its owner or its
/// extended attributes.
enum class OnLoss { Replace, Refuse };

/// The next content of a file, which lies beside it until it is kept.
class Draft {
public:
  static llvm::Expected<Draft> write(llvm::StringRef Path, Writer Write,
                                     Durability Needed, OnLoss Rule);
  Draft(Draft &&) noexcept = default;
  ~Draft() {
    if (!Copy.TmpName.empty())
      llvm::consumeError(Copy.discard());
  }

  llvm::Error keep();

private:
  Draft(llvm::StringRef Path, llvm::sys::fs::TempFile Copy)
      : Path(Path), Copy(std::move(Copy)) {}

  std::string Path;
  llvm::sys::fs::TempFile Copy;
};

llvm::Error replaceFile(llvm::StringRef Path, Writer Write, Durability Needed);

} // namespace awaitlens

#endif
