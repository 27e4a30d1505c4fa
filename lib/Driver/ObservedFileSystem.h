// Everything that a unit learned from the disk, and whether it is still true.
#ifndef AWAITLENS_DRIVER_OBSERVEDFILESYSTEM_H
#define AWAITLENS_DRIVER_OBSERVEDFILESYSTEM_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace awaitlens {

/// The disk, with a record of each question asked of it and a digest of the
/// answer. Failed look-ups count: a header that appears later may hide another.
class ObservedFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  /// A pipe can be read only once, and that is for the unit's own parse.
  enum class Pipes { Read, Refused };

  explicit ObservedFileSystem(Pipes Treatment = Pipes::Read);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Path,
                                          std::error_code &Cause) override;
  std::error_code getRealPath(const llvm::Twine &Path,
                              llvm::SmallVectorImpl<char> &Real) override;

  /// Takes on the observations of a preamble.
  void adopt(llvm::StringRef Observations);
  /// Packed, as all functions here take them.
  std::string observations() const;
  /// False if an answer changed on the way.
  bool isConsistent() const { return Consistent; }
  /// False too if one could not be had again, as from a pipe.
  bool isRepeatable() const { return Consistent && Repeatable; }

private:
  void record(char Question, const llvm::Twine &Path, uint64_t Answer);

  /// By the kind of question, followed by the absolute path.
  std::map<std::string, uint64_t> Answers;
  Pipes Treatment;
  bool Consistent = true;
  bool Repeatable = true;
};

/// Every path that Observations asked about, as it was spelled.
std::vector<std::string> observedPaths(llvm::StringRef Observations);

/// Asks the disk each question once, however many units share it.
class ObservationChecker {
public:
  /// What was asked about the path Exempt may have changed.
  bool stillHold(llvm::StringRef Observations, llvm::StringRef Exempt = "");
  /// Whether File was read, under any name.
  bool hasRead(llvm::StringRef Observations, llvm::StringRef File);

private:
  uint64_t answerNow(llvm::StringRef Asked);

  llvm::StringMap<uint64_t> Answers;
};

} // namespace awaitlens

#endif
