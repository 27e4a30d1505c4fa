#include "Driver/Output.h"

#include "Driver/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

namespace awaitlens {
namespace fs = llvm::sys::fs;
namespace {

bool isStandardOutput(llvm::StringRef Path) {
  return Path.empty() || Path == "-" || Path == "/dev/stdout";
}

llvm::Error cannotWrite(llvm::StringRef Path, std::error_code Cause) {
  if (!Cause)
    return llvm::Error::success();
  return llvm::createStringError("cannot write " + Path + ": " +
                                 Cause.message());
}

std::error_code writeTo(llvm::raw_fd_ostream &OS, Writer Write) {
  Write(OS);
  OS.flush();
  std::error_code Cause = OS.error();
  OS.clear_error();
  return Cause;
}

} // namespace

llvm::Error replaceFile(llvm::StringRef Path, Writer Write, Durability Needed) {
  llvm::Expected<fs::TempFile> Draft =
      fs::TempFile::create(Path + ".%%%%%%%%.tmp");
  if (!Draft)
    return cannotWrite(Path, errorToErrorCode(Draft.takeError()));
  llvm::raw_fd_ostream OS(Draft->FD, /*shouldClose=*/false);
  std::error_code Cause = writeTo(OS, Write);
  if (llvm::ErrorOr<fs::perms> Mode = fs::getPermissions(Path); Mode && !Cause)
    Cause = fs::setPermissions(Draft->FD, *Mode);
  if (!Cause && Needed == Durability::SurvivesPowerLoss && fsync(Draft->FD))
    Cause = llvm::errnoAsErrorCode();
  if (Cause)
    llvm::consumeError(Draft->discard());
  else
    Cause = errorToErrorCode(Draft->keep(Path));
  return cannotWrite(Path, Cause);
}

llvm::Error writeOutput(llvm::StringRef Path, Writer Write) {
  if (isStandardOutput(Path))
    return cannotWrite("the standard output", writeTo(llvm::outs(), Write));
  if (!fs::exists(Path) || fs::is_regular_file(Path))
    return replaceFile(realPath(Path), Write, Durability::SurvivesPowerLoss);
  std::error_code Cause;
  llvm::raw_fd_ostream OS(Path, Cause);
  return cannotWrite(Path, Cause ? Cause : writeTo(OS, Write));
}

bool wouldReplace(llvm::StringRef Path) {
  return !isStandardOutput(Path) && fs::is_regular_file(Path);
}

llvm::Error checkWritable(llvm::StringRef Path,
                          llvm::ArrayRef<std::string> Inputs) {
  if (wouldReplace(Path)) {
    std::string Real = realPath(Path);
    if (isCxxSource(Real) || isHeader(Real))
      return llvm::createStringError("will not overwrite " + Path +
                                     ", which is a source file");
    if (llvm::any_of(Inputs, [&](llvm::StringRef Each) {
          return fs::equivalent(Each, Real);
        }))
      return llvm::createStringError("will not overwrite " + Path +
                                     ", which is an input");
  }
  if (fs::is_directory(Path))
    return cannotWrite(Path, make_error_code(std::errc::is_a_directory));
  if (isStandardOutput(Path) || fs::exists(Path))
    return llvm::Error::success();
  return cannotWrite(Path,
                     fs::access(llvm::sys::path::parent_path(realPath(Path)),
                                fs::AccessMode::Write));
}

} // namespace awaitlens
