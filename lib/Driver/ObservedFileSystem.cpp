#include "Driver/ObservedFileSystem.h"

#include "Driver/Fields.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using llvm::ErrorOr;
using llvm::StringRef;
using llvm::Twine;

namespace awaitlens {
namespace vfs = llvm::vfs;
namespace {

enum Question : char {
  AskStatus = 's',
  AskContent = 'c',
  AskListing = 'l',
  AskRealPath = 'r'
};

uint64_t digest(StringRef Text) { return llvm::xxh3_64bits(Text); }

uint64_t digest(const ErrorOr<vfs::Status> &Found) {
  if (!Found)
    return Found.getError().value();
  std::string Text = std::to_string(static_cast<int>(Found->getType()));
  if (Found->isRegularFile())
    Text += " " + std::to_string(Found->getSize()) + " " +
            std::to_string(
                Found->getLastModificationTime().time_since_epoch().count());
  return digest(Text);
}

/// A file whose bytes cannot change between the digest and the parse.
class Snapshot : public vfs::File {
public:
  static ErrorOr<std::unique_ptr<Snapshot>> take(vfs::FileSystem &Disk,
                                                 const Twine &Path) {
    ErrorOr<std::unique_ptr<vfs::File>> Opened = Disk.openFileForRead(Path);
    if (!Opened)
      return Opened.getError();
    ErrorOr<vfs::Status> Status = (*Opened)->status();
    ErrorOr<std::string> RealName = (*Opened)->getName();
    auto Bytes = (*Opened)->getBuffer(Path, -1, /*RequiresNullTerminator=*/true,
                                      /*IsVolatile=*/true);
    if (!Status || !RealName || !Bytes)
      return make_error_code(std::errc::io_error);
    auto Taken = std::make_unique<Snapshot>();
    Taken->Status =
        vfs::Status::copyWithNewSize(*Status, (*Bytes)->getBufferSize());
    Taken->RealName = std::move(*RealName);
    Taken->Bytes = std::move(*Bytes);
    return Taken;
  }

  /// Results name files by their real paths, so a link's target counts.
  uint64_t contentDigest() const {
    return digest(Bytes->getBuffer()) ^ digest(RealName);
  }

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::string> getName() override { return RealName; }
  std::error_code close() override { return {}; }
  ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const Twine &, int64_t,
                                                         bool, bool) override {
    if (!Bytes)
      return make_error_code(std::errc::bad_file_descriptor);
    return std::move(Bytes);
  }

private:
  vfs::Status Status;
  std::string RealName;
  std::unique_ptr<llvm::MemoryBuffer> Bytes;
};

uint64_t listingDigest(vfs::FileSystem &Disk, const Twine &Folder) {
  std::error_code Cause;
  uint64_t InAnyOrder = 0;
  for (vfs::directory_iterator Entry = Disk.dir_begin(Folder, Cause), End;
       !Cause && Entry != End; Entry.increment(Cause))
    InAnyOrder += digest(llvm::sys::path::filename(Entry->path()));
  return InAnyOrder + Cause.value();
}

uint64_t ask(char Kind, StringRef Path) {
  vfs::FileSystem &Disk = *vfs::getRealFileSystem();
  if (Kind == AskListing)
    return listingDigest(Disk, Path);
  if (Kind == AskRealPath) {
    llvm::SmallString<256> Real;
    return Disk.getRealPath(Path, Real) ? 0 : digest(Real);
  }
  ErrorOr<vfs::Status> Found = Disk.status(Path);
  if (Kind == AskStatus || !Found || !Found->isRegularFile())
    return digest(Found);
  ErrorOr<std::unique_ptr<Snapshot>> Read = Snapshot::take(Disk, Path);
  return Read ? (*Read)->contentDigest() : 0;
}

bool anyObservation(
    StringRef Packed,
    llvm::function_ref<bool(StringRef Asked, uint64_t Answer)> Test) {
  // Whatever was stored has passed its checksum.
  std::string Text = llvm::cantFail(unpack(Packed));
  StringRef Observations = Text;
  while (Observations.size() > sizeof(uint64_t) + 1) {
    uint64_t Answer = llvm::support::endian::read64le(Observations.data());
    auto [Asked, Rest] = Observations.drop_front(sizeof Answer).split('\0');
    if (Test(Asked, Answer))
      return true;
    Observations = Rest;
  }
  return false;
}

/// A preamble names its files so.
llvm::SmallString<256> withoutDots(StringRef Path) {
  llvm::SmallString<256> Clean = Path;
  llvm::sys::path::remove_dots(Clean);
  return Clean;
}

} // namespace

ObservedFileSystem::ObservedFileSystem(Pipes Treatment)
    : ProxyFileSystem(vfs::createPhysicalFileSystem()), Treatment(Treatment) {}

void ObservedFileSystem::record(char Question, const Twine &Path,
                                uint64_t Answer) {
  llvm::SmallString<256> Absolute;
  Path.toVector(Absolute);
  if (Absolute.empty())
    return;
  Repeatable &= !makeAbsolute(Absolute);
  Consistent &= Answers.try_emplace(Question + std::string(Absolute), Answer)
                    .first->second == Answer;
}

ErrorOr<vfs::Status> ObservedFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
  record(AskStatus, Path, digest(Found));
  return Found;
}

bool ObservedFileSystem::exists(const Twine &Path) {
  return static_cast<bool>(status(Path));
}

ErrorOr<std::unique_ptr<vfs::File>>
ObservedFileSystem::openFileForRead(const Twine &Path) {
  ErrorOr<vfs::Status> Found = status(Path);
  if (!Found)
    return Found.getError();
  if (!Found->isRegularFile()) {
    if (Treatment == Pipes::Refused && !Found->isDirectory())
      return make_error_code(std::errc::invalid_seek);
    Repeatable &= Found->isDirectory();
    return ProxyFileSystem::openFileForRead(Path);
  }
  auto Read = Snapshot::take(getUnderlyingFS(), Path);
  if (!Read) {
    Repeatable = false;
    return Read.getError();
  }
  record(AskContent, Path, (*Read)->contentDigest());
  return std::move(*Read);
}

vfs::directory_iterator ObservedFileSystem::dir_begin(const Twine &Path,
                                                      std::error_code &Cause) {
  record(AskListing, Path, listingDigest(getUnderlyingFS(), Path));
  return ProxyFileSystem::dir_begin(Path, Cause);
}

std::error_code
ObservedFileSystem::getRealPath(const Twine &Path,
                                llvm::SmallVectorImpl<char> &Real) {
  std::string Asked = Path.str();
  std::error_code Cause = ProxyFileSystem::getRealPath(Asked, Real);
  record(AskRealPath, Asked,
         Cause ? 0 : digest(StringRef(Real.data(), Real.size())));
  return Cause;
}

void ObservedFileSystem::adopt(StringRef Observations) {
  anyObservation(Observations, [&](StringRef Asked, uint64_t Answer) {
    record(Asked.front(), Asked.drop_front(), Answer);
    return false;
  });
}

std::string ObservedFileSystem::observations() const {
  llvm::StringSet<> Read;
  for (StringRef Asked : llvm::make_first_range(Answers))
    if (Asked.front() == AskContent)
      Read.insert(withoutDots(Asked.drop_front()));
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  for (const auto &[Asked, Answer] : Answers) {
    // Where the content is known, the time of the last change does not matter.
    if (Asked[0] == AskStatus &&
        Read.contains(withoutDots(StringRef(Asked).drop_front())))
      continue;
    llvm::support::endian::write(OS, Answer, llvm::endianness::little);
    OS << Asked << '\0';
  }
  return pack(Text);
}

std::vector<std::string> observedPaths(StringRef Observations) {
  std::vector<std::string> Paths;
  anyObservation(Observations, [&](StringRef Asked, uint64_t) {
    Paths.emplace_back(Asked.drop_front());
    return false;
  });
  return Paths;
}

uint64_t ObservationChecker::answerNow(StringRef Asked) {
  auto [Now, IsNew] = Answers.try_emplace(Asked);
  if (IsNew)
    Now->second = ask(Asked.front(), Asked.drop_front());
  return Now->second;
}

bool ObservationChecker::stillHold(StringRef Observations, StringRef Exempt) {
  return !anyObservation(Observations, [&](StringRef Asked, uint64_t Then) {
    return Asked.drop_front() != Exempt && answerNow(Asked) != Then;
  });
}

bool ObservationChecker::hasRead(StringRef Observations, StringRef File) {
  // The digest of a file's content takes in its real path.
  uint64_t Digest = answerNow(char(AskContent) + File.str());
  return anyObservation(Observations, [&](StringRef Asked, uint64_t Then) {
    return Asked.front() == AskContent && Then == Digest;
  });
}

} // namespace awaitlens
