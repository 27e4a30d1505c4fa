#include "Driver/Output.h"

#include "Driver/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <linux/limits.h>
#include <sys/xattr.h>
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

bool copyAttributes(const std::string &From, int To) {
  std::string Names(XATTR_LIST_MAX, '\0'), Value(XATTR_SIZE_MAX, '\0');
  Names.resize(std::max<ssize_t>(
      listxattr(From.c_str(), Names.data(), Names.size()), 0));
  return llvm::all_of(llvm::split(Names, '\0'), [&](llvm::StringRef Listed) {
    if (Listed.empty())
      return true;
    std::string Name = Listed.str();
    ssize_t Size =
        getxattr(From.c_str(), Name.c_str(), Value.data(), Value.size());
    return Size >= 0 && fsetxattr(To, Name.c_str(), Value.data(), Size, 0) == 0;
  });
}

/// Makes the new file like the old one. Says what it cannot have.
std::optional<llvm::StringRef> imitate(const std::string &Old, int New) {
  fs::file_status Status;
  if (fs::status(Old, Status))
    return std::nullopt;
  bool HasOwner =
      !fs::changeFileOwnership(New, Status.getUser(), Status.getGroup());
  bool HasMode = !fs::setPermissions(New, Status.permissions());
  if (!copyAttributes(Old, New))
    return "extended attributes";
  if (Status.getLinkCount() > 1)
    return "hard links";
  if (!HasOwner || !HasMode)
    return "owner and permissions";
  return std::nullopt;
}

} // namespace

llvm::Expected<Draft> Draft::write(llvm::StringRef Path, Writer Write,
                                   Durability Needed, OnLoss Rule) {
  llvm::Expected<fs::TempFile> Copy =
      fs::TempFile::create(Path + ".%%%%%%%%.tmp");
  if (!Copy)
    return cannotWrite(Path, errorToErrorCode(Copy.takeError()));
  Draft Made(Path, std::move(*Copy));
  llvm::raw_fd_ostream OS(Made.Copy.FD, /*shouldClose=*/false);
  std::error_code Cause = writeTo(OS, Write);
  if (std::optional<llvm::StringRef> Lost = imitate(Made.Path, Made.Copy.FD);
      Lost && Rule == OnLoss::Refuse)
    return llvm::createStringError("will not replace " + Path +
                                   ", which would lose its " + *Lost);
  if (!Cause && Needed == Durability::SurvivesPowerLoss && fsync(Made.Copy.FD))
    Cause = llvm::errnoAsErrorCode();
  if (Cause)
    return cannotWrite(Path, Cause);
  return Made;
}

llvm::Error Draft::keep() {
  return cannotWrite(Path, errorToErrorCode(Copy.keep(Path)));
}

llvm::Error replaceFile(llvm::StringRef Path, Writer Write, Durability Needed) {
  llvm::Expected<Draft> Made =
      Draft::write(Path, Write, Needed, OnLoss::Replace);
  return Made ? Made->keep() : Made.takeError();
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
