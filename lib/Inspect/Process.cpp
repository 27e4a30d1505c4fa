// A running process as a Target.
#include "Inspect/Pause.h"
#include "Inspect/Target.h"
#include "llvm/ADT/StringExtras.h"
#include <chrono>
#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

using namespace llvm;

namespace awaitlens::inspect {
namespace {

/// An entry of /proc/PID/maps or smaps.
struct Mapping : Range {
  StringRef Rights;
  uint64_t Offset = 0;
  StringRef Path;
  /// Only from smaps.
  StringRef Flags;

  bool isAnonymous() const { return !Path.starts_with("/"); }

  bool isVast() const { return size() >> 40; }

  bool mayHoldFrames() const {
    // Shared memory without a name is shown as a deleted file.
    bool IsSharedFile = Rights.ends_with("s") && !Path.ends_with(" (deleted)");
    // A core leaves a sanitizer's shadow memory out too.
    bool IsShadow = isVast() && Flags.contains(" dd ");
    return Rights.starts_with("rw") && !IsSharedFile && !IsShadow;
  }
};

std::vector<Mapping> parseMappings(StringRef Text) {
  std::vector<Mapping> All;
  for (StringRef Line : split(Text, '\n')) {
    auto Next = [&] {
      StringRef Word;
      std::tie(Word, Line) = getToken(Line);
      return Word;
    };
    StringRef First = Next();
    auto [Begin, End] = First.split('-');
    if (Mapping Added;
        to_integer(Begin, Added.Begin, 16) && to_integer(End, Added.End, 16)) {
      Added.Rights = Next();
      to_integer(Next(), Added.Offset, 16);
      Next(); // The device
      Next(); // The inode
      Added.Path = Line.ltrim();
      All.push_back(Added);
    } else if (First == "VmFlags:" && !All.empty()) {
      All.back().Flags = Line;
    }
  }
  return All;
}

class Process : public Target {
public:
  explicit Process(pid_t Pid) : Pid(Pid) {
    Name = "process " + std::to_string(Pid);
    PageMap = ::open(procPath("pagemap").c_str(), O_RDONLY | O_CLOEXEC);
  }
  ~Process() override {
    if (PageMap >= 0)
      close(PageMap);
  }

  Error open() {
    ErrorOr<std::string> Maps = readProcFile(Pid, "maps");
    ErrorOr<std::string> Vector = readProcFile(Pid, "auxv");
    if (Maps.getError() == std::errc::no_such_file_or_directory)
      return createStringError("there is no " + Name);
    if (Maps && Maps->empty())
      return createStringError(Name + " has no memory: it has ended, or it is "
                                      "a thread of the kernel");
    if (!Maps || !Vector)
      return missingPermission(Pid);
    std::array<char, sizeof(Elf::Elf_Ehdr)> Header{};
    if (int Program = ::open(procPath("exe").c_str(), O_RDONLY); Program >= 0) {
      std::ignore = ::read(Program, Header.data(), Header.size());
      close(Program);
      if (Error Other = checkMachine({Header.data(), Header.size()}, Name))
        return Other;
    }
    readAuxiliaryVector(*Vector);
    if (!read<char>(InMainStack))
      return missingPermission(Pid);
    for (const Mapping &Each : parseMappings(*Maps))
      if (!Each.isAnonymous())
        if (MappedFile *File = addMapping(Each, Each.Offset, Each.Path))
          // The first still works when the file is replaced, but only for root.
          File->Paths = {procPath("map_files/" + utohexstr(Each.Begin, true) +
                                  "-" + utohexstr(Each.End, true)),
                         procPath("root" + File->Name)};
    for (MappedFile &Each : Files)
      if (Each.contains(Entry))
        Each.Paths.insert(Each.Paths.begin(), procPath("exe"));
    return Error::success();
  }

  size_t readBytes(uint64_t Address, void *Out, size_t Size) const override {
    iovec Here{Out, Size}, There{std::bit_cast<void *>(Address), Size};
    return std::max<ssize_t>(0, process_vm_readv(Pid, &Here, 1, &There, 1, 0));
  }

  uint64_t nextWritten(uint64_t Address) const override {
    constexpr uint64_t InMemoryOrSwap = uint64_t{3} << 62;
    const Range *Around = rangeAt(Anonymous, Address);
    if (!Around)
      return Address;
    std::array<uint64_t, 4096> Pages;
    for (size_t Count = 1;
         Address < Around->End && pread(PageMap, Pages.data(), Count * WordSize,
                                        Address / PageSize * WordSize) ==
                                      static_cast<ssize_t>(Count * WordSize);
         Count = std::min(Count * 8, Pages.size()))
      for (uint64_t Page : ArrayRef(Pages).take_front(Count)) {
        if (Page & InMemoryOrSwap || Address >= Around->End)
          return Address;
        Address = alignDown(Address, PageSize) + PageSize;
      }
    return Address;
  }

  Error whileStill(function_ref<void()> Read) override {
    auto Start = std::chrono::steady_clock::now();
    if (Error Failure = readPaused(Read))
      return Failure;
    PausedMicroseconds = PausedMicroseconds.value_or(0) +
                         std::chrono::ceil<std::chrono::microseconds>(
                             std::chrono::steady_clock::now() - Start)
                             .count();
    return Error::success();
  }

private:
  std::string procPath(const Twine &File) const {
    return ("/proc/" + Twine(Pid) + "/" + File).str();
  }

  Error readPaused(function_ref<void()> Read) {
    Pause Held(Pid);
    if (Error Failure = Held.stopAll().moveInto(Threads))
      return Failure;
    ErrorOr<std::string> Maps = readProcFile(Pid, "maps");
    // For this one the kernel visits every page.
    if (Maps && any_of(parseMappings(*Maps), [](const Mapping &Each) {
          return Each.isVast() && Each.mayHoldFrames();
        }))
      Maps = readProcFile(Pid, "smaps");
    if (!Maps)
      return createStringError("cannot read the mappings of " + Name + ": " +
                               Maps.getError().message());
    Writable.clear();
    Anonymous.clear();
    for (const Mapping &Each : parseMappings(*Maps)) {
      if (!Each.mayHoldFrames())
        continue;
      Writable.push_back(Each);
      if (Each.isAnonymous() && Each.Rights.ends_with("p"))
        Anonymous.push_back(Each);
    }
    Read();
    if (!read<char>(InMainStack))
      return createStringError(Name + " ended while it was read");
    return Error::success();
  }

  pid_t Pid;
  int PageMap = -1;
  /// The pages of these are zero unless they are in memory or in swap.
  std::vector<Range> Anonymous;
};

} // namespace

Expected<std::unique_ptr<Target>> openProcess(unsigned Pid) {
  auto Opened = std::make_unique<Process>(Pid);
  if (Error Failure = Opened->open())
    return Failure;
  return Opened;
}

} // namespace awaitlens::inspect
