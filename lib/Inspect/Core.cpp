// A core file as a Target.
#include "Inspect/Target.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <unistd.h>

using namespace llvm;

namespace awaitlens::inspect {
namespace {

struct Segment : Range {
  uint64_t Offset = 0;
};

class Core : public Target {
public:
  ~Core() override {
    if (File >= 0)
      close(File);
  }

  Error open(const std::string &Path) {
    Name = Path;
    if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
      return createStringError(Path + " is no regular file");
    auto Mapped = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                        /*RequiresNullTerminator=*/false);
    if (std::error_code Cause =
            Mapped ? sys::fs::openFileForRead(Path, File) : Mapped.getError())
      return createStringError("cannot read " + Path + ": " + Cause.message());
    if (Error Other = checkMachine((*Mapped)->getBuffer(), Path))
      return Other;
    Expected<Elf> Dump = Elf::create((*Mapped)->getBuffer());
    if (!Dump)
      return damaged(Dump.takeError());
    if (Dump->getHeader().e_type != ELF::ET_CORE)
      return createStringError(Path + " is no core file");
    if (Error Failure = readSegments(*Dump))
      return Failure;
    if (Threads.empty() || Files.empty() || !Entry)
      return createStringError(
          Path + " lacks the notes that list its threads and its files");
    if (!rangeAt(Writable, InMainStack))
      return createStringError(Path + " was dumped without the process's "
                                      "private memory; see coredump_filter");
    return Error::success();
  }

  /// Reading through the mapping would keep the whole core resident.
  size_t readBytes(uint64_t Address, void *Out, size_t Size) const override {
    size_t Done = 0;
    while (const Segment *In = rangeAt(Segments, Address + Done)) {
      uint64_t At = Address + Done;
      ssize_t Read = pread(File, static_cast<char *>(Out) + Done,
                           std::min(Size - Done, In->End - At),
                           In->Offset + (At - In->Begin));
      Done += std::max<ssize_t>(Read, 0);
      if (Read <= 0 || Done == Size)
        break;
    }
    return Done;
  }

  Error whileStill(function_ref<void()> Read) override {
    Read();
    return Error::success();
  }

private:
  Error damaged(Error Cause) const {
    return createStringError(
        Name + " is truncated or damaged: " + toString(std::move(Cause)));
  }

  Error readSegments(const Elf &Dump) {
    auto Headers = Dump.program_headers();
    if (!Headers)
      return damaged(Headers.takeError());
    uint64_t Needed = 0;
    for (const Elf::Elf_Phdr &Each : *Headers)
      if (Each.p_filesz)
        Needed = std::max(
            Needed, SaturatingAdd<uint64_t>(Each.p_offset, Each.p_filesz));
    if (Needed > Dump.getBufSize())
      return createStringError(Name + " is truncated: it has " +
                               Twine(Dump.getBufSize()) + " of " +
                               Twine(Needed) + " bytes; see `ulimit -c`");
    for (const Elf::Elf_Phdr &Each : *Headers) {
      if (Each.p_type == ELF::PT_NOTE) {
        Error Failure = Error::success();
        for (const Elf::Elf_Note &Note : Dump.notes(Each, Failure))
          if (Note.getName() == "CORE")
            readNote(Note.getType(), Note.getDescAsStringRef(4));
        if (Failure)
          return damaged(std::move(Failure));
      }
      Range Where{Each.p_vaddr, Each.p_vaddr + Each.p_filesz};
      if (Each.p_type != ELF::PT_LOAD || !Each.p_filesz ||
          (Where.Begin | (Where.End - 1)) >> AddressBits)
        continue;
      if ((Where.Begin | Where.End) % WordSize ||
          (!Segments.empty() && Where.Begin < Segments.back().End))
        return damaged(createStringError("a segment is out of place"));
      Segments.push_back({Where, Each.p_offset});
      if (Each.p_flags & ELF::PF_W)
        Writable.push_back(Where);
    }
    return Error::success();
  }

  void readNote(uint32_t Type, StringRef Bytes) {
    DataExtractor Data(Bytes, /*IsLittleEndian=*/true, WordSize);
    if (Type == ELF::NT_AUXV) {
      readAuxiliaryVector(Bytes);
    } else if (Type == ELF::NT_PRSTATUS) {
      std::array<uint64_t, KernelRegisterCount> Words;
      uint64_t At = RegistersInStatus;
      if (Data.getU64(&At, Words.data(), Words.size()))
        Threads.push_back(threadOf(Words));
    } else if (Type == ELF::NT_FILE) {
      // A count and a page size, three words for each file, and the names.
      uint64_t At = 0;
      uint64_t Count = std::min(Data.getU64(&At), Bytes.size() / WordSize);
      At += WordSize;
      for (uint64_t Names = At + Count * 3 * WordSize; Count > 0; --Count) {
        Range Where{Data.getU64(&At), Data.getU64(&At)};
        uint64_t Page = Data.getU64(&At);
        if (MappedFile *New = addMapping(Where, Page, Data.getCStrRef(&Names)))
          New->Paths = {New->Name};
      }
    }
  }

  int File = -1;
  std::vector<Segment> Segments;
};

} // namespace

Expected<std::unique_ptr<Target>> openCore(const std::string &Path) {
  auto Opened = std::make_unique<Core>();
  if (Error Failure = Opened->open(Path))
    return Failure;
  return Opened;
}

} // namespace awaitlens::inspect
