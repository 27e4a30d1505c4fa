#include "Layout/Gcc/RunGcc.h"

#include "Layout/Gcc/Scratch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// They override the unit's own: complete types, in the object file itself.
constexpr std::array<StringRef, 10> DebugFlags = {
    "-c",
    "-w",
    "-g2",
    "-gz=none",
    "-gno-split-dwarf",
    "-fno-debug-types-section",
    "-femit-struct-debug-detailed=any",
    "-fno-lto",
    "-fno-var-tracking",
    "-fdiagnostics-color=never"};

std::string contents(const std::string &Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// Gives what the program printed.
Expected<std::string> run(StringRef Program, StringRef Directory,
                          ArrayRef<std::string> Arguments, Scratch &Folder) {
  ErrorOr<std::string> Found = sys::findProgramByName(Program);
  if (!Found || !sys::fs::can_execute(*Found))
    return createStringError("cannot find the GCC named '" + Program + "'");
  SmallString<128> Absolute(*Found);
  std::ignore = sys::fs::make_absolute(Absolute);
  // LLVM cannot give a child its own working directory.
  std::vector<StringRef> Words = {"env", "-C", Directory, Absolute};
  Words.insert(Words.end(), Arguments.begin(), Arguments.end());
  std::string Log = Folder.file("log");
  std::string Failure;
  int Status = sys::ExecuteAndWait("/usr/bin/env", Words, std::nullopt,
                                   {"", Log, Log}, 0, 0, &Failure);
  if (Status != 0)
    return createStringError(Program + " failed:\n" + Failure + contents(Log));
  return contents(Log);
}

/// Moves the absolute path in a flag that finds headers under Root.
std::string reroot(StringRef Flag, const std::string &Root) {
  for (StringRef Option :
       {"", "-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"})
    if (StringRef Path = Flag;
        Path.consume_front(Option) && Path.starts_with("/"))
      return (Option + Root + Path).str();
  return Flag.str();
}

} // namespace

Expected<std::string> gccVersion(StringRef Program) {
  Scratch Folder;
  if (Error Cause = Folder.create())
    return Cause;
  Expected<std::string> Printed =
      run(Program, "/", {"-dumpfullversion"}, Folder);
  if (!Printed)
    return Printed.takeError();
  return StringRef(*Printed).trim().str();
}

Expected<DwarfFrames>
compileWithGcc(StringRef Program, const UnitCommand &Command,
               const std::map<std::string, StringRef> &Replaced) {
  Scratch Folder;
  if (Error Cause = Folder.create())
    return Cause;
  std::string Root;
  if (!Replaced.empty())
    if (Error Cause = Folder.mirror(Replaced).moveInto(Root))
      return Cause;

  std::string Object = Folder.file("unit.o");
  std::vector<std::string> Arguments;
  Arguments.reserve(Command.GccFlags.size());
  for (const std::string &Flag : Command.GccFlags)
    Arguments.push_back(reroot(Flag, Root));
  Arguments.insert(Arguments.end(), DebugFlags.begin(), DebugFlags.end());
  Arguments.insert(Arguments.end(), {"-o", Object, Root + Command.File});
  if (Error Cause =
          run(Program, Root + Command.Directory, Arguments, Folder).takeError())
    return Cause;
  return readDwarfFrames(Object);
}

} // namespace awaitlens
