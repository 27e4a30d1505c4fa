#include "Layout/Gcc/RunGcc.h"

#include "Layout/RunCompiler.h"
#include "Layout/Scratch.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// They override the unit's own: complete types, in the object file itself.
constexpr std::array<StringRef, 8> DebugFlags = {
    "-c",
    "-w",
    "-g2",
    "-gz=none",
    "-gno-split-dwarf",
    "-fno-debug-types-section",
    "-femit-struct-debug-detailed=any",
    "-fdiagnostics-color=never"};

/// GCC lays a frame out in its front end. These stop it soon after that: it
/// optimises nothing, and an object for the link-time optimiser has no code.
constexpr std::array<StringRef, 5> FrontEndOnlyFlags = {
    "-O0", "-flto", "-fno-fat-lto-objects", "-flto-compression-level=0",
    "--param=ggc-min-heapsize=524288"};

/// The macros of the unit's own -O level, so that the source means the same.
std::vector<std::string> optimisationMacros(ArrayRef<std::string> Flags) {
  StringRef Level = "0";
  for (StringRef Flag : Flags)
    if (Flag.consume_front("-O"))
      Level = Flag;
  if (Level == "0")
    return {};
  std::vector<std::string> Macros = {"-D__OPTIMIZE__"};
  if (!is_contained(Flags, "-fno-inline"))
    Macros.emplace_back("-U__NO_INLINE__");
  if (Level == "s" || Level == "z")
    Macros.emplace_back("-D__OPTIMIZE_SIZE__");
  if (Level == "fast")
    Macros.emplace_back("-ffast-math");
  return Macros;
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

Expected<GccOutput>
compileWithGcc(const UnitCommand &Command,
               const std::map<std::string, StringRef> &Replaced,
               bool MeasuresStack) {
  Scratch Folder;
  if (Error Cause = Folder.create())
    return Cause;
  std::string Root;
  if (!Replaced.empty())
    if (Error Cause = Folder.mirror(Replaced).moveInto(Root))
      return Cause;

  std::string Object = Folder.file("unit.o"), Rule = Folder.file("unit.d");
  // Only the first include can be a precompiled header, which may be old.
  std::vector<std::string> Arguments = {"-include", "/dev/null"};
  for (const std::string &Flag : Command.GccFlags)
    Arguments.push_back(reroot(Flag, Root));
  StackUses Stacks;
  if (MeasuresStack) {
    std::string Graph = Folder.file("unit.ci");
    std::vector<std::string> Real = Arguments;
    Real.insert(Real.end(),
                {"-S", "-w", "-g0", "-fno-lto", "-fcallgraph-info=su", "-o",
                 Folder.file("unit.s"), Root + Command.File});
    if (Error Cause = runCompiler(*Command.Gcc, Root + Command.Directory, Real)
                          .takeError())
      return Cause;
    Stacks = readGccStackUsage(contentsOf(Graph));
  }
  Arguments.insert(Arguments.end(), DebugFlags.begin(), DebugFlags.end());
  Arguments.insert(Arguments.end(), FrontEndOnlyFlags.begin(),
                   FrontEndOnlyFlags.end());
  append_range(Arguments, optimisationMacros(Command.GccFlags));
  Arguments.insert(Arguments.end(), {"-MD", "-MT", "unit", "-MF", Rule, "-o",
                                     Object, Root + Command.File});
  if (Error Cause =
          runCompiler(*Command.Gcc, Root + Command.Directory, Arguments)
              .takeError())
    return Cause;
  GccOutput Output{.FilesRead = readDependencies(Rule),
                   .Stacks = std::move(Stacks)};
  erase(Output.FilesRead, "/dev/null");
  if (Error Cause = readDwarfFrames(contentsOf(Object)).moveInto(Output.Frames))
    return Cause;
  return Output;
}

} // namespace awaitlens
