#include "Driver/EditedFileSystem.h"

#include "Driver/Paths.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace awaitlens {
namespace {

class EditedFile : public vfs::File {
public:
  EditedFile(vfs::Status Info, StringRef Text)
      : Info(std::move(Info)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Info; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBufferCopy(Text, Name);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Info;
  StringRef Text;
};

class EditedFileSystem : public vfs::ProxyFileSystem {
public:
  EditedFileSystem(const std::string &Root, SourceTexts Texts,
                   IntrusiveRefCntPtr<vfs::FileSystem> Disk)
      : ProxyFileSystem(std::move(Disk)) {
    for (auto &[File, Text] : Texts) {
      std::string Path = pathFrom(Root, File);
      // Not through Disk, which would note that the unit asked for it.
      if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Path, Id))
        Edited[Id] = std::move(Text);
      else
        create(realPath(Path), std::move(Text));
    }
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Info = ProxyFileSystem::status(Path);
    if (std::optional<std::string> Real = Info ? std::nullopt : reroute(Path)) {
      auto Made = Created.find(*Real);
      Info =
          Made == Created.end() ? ProxyFileSystem::status(*Real) : Made->second;
      if (Info)
        Info = vfs::Status::copyWithNewName(*Info, Path);
    }
    const std::string *Text = textOf(Info);
    if (!Text)
      return Info;
    if (*Text == RemovedFile)
      return std::errc::no_such_file_or_directory;
    return vfs::Status::copyWithNewSize(*Info, Text->size());
  }

  bool exists(const Twine &Path) override {
    return static_cast<bool>(status(Path));
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Real) override {
    std::string Asked = Path.str();
    std::error_code Cause = ProxyFileSystem::getRealPath(Asked, Real);
    std::optional<std::string> Other = Cause ? reroute(Asked) : std::nullopt;
    if (!Other || !exists(Asked))
      return Cause;
    Real.assign(Other->begin(), Other->end());
    return {};
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    ErrorOr<vfs::Status> Info = status(Path);
    if (!Info)
      return Info.getError();
    if (const std::string *Text = textOf(Info))
      return std::make_unique<EditedFile>(*Info, *Text);
    auto Opened = ProxyFileSystem::openFileForRead(Path);
    if (std::optional<std::string> Real = Opened ? std::nullopt : reroute(Path))
      return ProxyFileSystem::openFileForRead(*Real);
    return Opened;
  }

private:
  void create(StringRef Path, std::string Text) {
    auto Add = [&](StringRef Name, sys::fs::file_type Type) {
      return Created
          .try_emplace(Name, Name, vfs::getNextVirtualUniqueID(),
                       sys::TimePoint<>(), 0, 0, 0, Type, sys::fs::all_read)
          .first->second.getUniqueID();
    };
    Edited[Add(Path, sys::fs::file_type::regular_file)] = std::move(Text);
    while (!(Path = sys::path::parent_path(Path)).empty() &&
           !sys::fs::exists(Path))
      Add(Path, sys::fs::file_type::directory_file);
  }

  /// The real path of one that the disk lacks, but which may lead to something
  /// created, or through a created folder and out again.
  std::optional<std::string> reroute(const Twine &Path) const {
    SmallString<256> Absolute;
    Path.toVector(Absolute);
    if (Created.empty() || makeAbsolute(Absolute))
      return std::nullopt;
    std::string Real = realPath(Absolute);
    if (Created.contains(Real))
      return Real;
    for (size_t Up = Absolute.find("/.."); Up != StringRef::npos;
         Up = Absolute.find("/..", Up + 1))
      if (Created.contains(realPath(Absolute.substr(0, Up))))
        return Real;
    return std::nullopt;
  }

  const std::string *textOf(const ErrorOr<vfs::Status> &Info) const {
    auto Found = Info ? Edited.find(Info->getUniqueID()) : Edited.end();
    return Found == Edited.end() ? nullptr : &Found->second;
  }

  std::map<sys::fs::UniqueID, std::string> Edited;
  /// The files and folders that the disk lacks, by their real paths.
  StringMap<vfs::Status> Created;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
editedFileSystem(const std::string &Root, SourceTexts Texts,
                 IntrusiveRefCntPtr<vfs::FileSystem> Disk) {
  return makeIntrusiveRefCnt<EditedFileSystem>(Root, std::move(Texts),
                                               std::move(Disk));
}

} // namespace awaitlens
