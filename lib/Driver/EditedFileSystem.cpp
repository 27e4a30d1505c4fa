#include "Driver/EditedFileSystem.h"

#include "Driver/Paths.h"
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
    for (auto &[File, Text] : Texts)
      if (auto Info = getUnderlyingFS().status(pathFrom(Root, File)))
        Edited[Info->getUniqueID()] = std::move(Text);
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Info = ProxyFileSystem::status(Path);
    if (const std::string *Text = textOf(Info))
      return vfs::Status::copyWithNewSize(*Info, Text->size());
    return Info;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    ErrorOr<vfs::Status> Info = status(Path);
    if (const std::string *Text = textOf(Info))
      return std::make_unique<EditedFile>(*Info, *Text);
    return ProxyFileSystem::openFileForRead(Path);
  }

private:
  const std::string *textOf(const ErrorOr<vfs::Status> &Info) const {
    auto Found = Info ? Edited.find(Info->getUniqueID()) : Edited.end();
    return Found == Edited.end() ? nullptr : &Found->second;
  }

  std::map<sys::fs::UniqueID, std::string> Edited;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
editedFileSystem(const std::string &Root, SourceTexts Texts,
                 IntrusiveRefCntPtr<vfs::FileSystem> Disk) {
  return makeIntrusiveRefCnt<EditedFileSystem>(Root, std::move(Texts),
                                               std::move(Disk));
}

} // namespace awaitlens
