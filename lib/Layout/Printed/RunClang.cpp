#include "Layout/Printed/RunClang.h"

#include "Layout/Printed/OwnSymbols.h"
#include "Layout/Printed/PrintedElisions.h"
#include "Layout/Printed/PrintedSplit.h"
#include "Layout/Printed/Skipping.h"
#include "Layout/RunCompiler.h"
#include "Layout/Scratch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace awaitlens {
namespace {

constexpr unsigned OldestClang = 18, NewestClang = 23;
constexpr unsigned FirstWithDebugRecords = 19;

using Words = std::vector<std::string>;

Error writeFile(const std::string &Path, StringRef Text) {
  return errorCodeToError(sys::writeFileWithEncoding(Path, Text));
}

/// LLVM prints an order for the uses of inline assembly, but cannot read it.
std::string withoutAssemblyOrders(StringRef Listing) {
  std::string Kept;
  for (StringRef Line : split(Listing, '\n'))
    if (!Line.ltrim().starts_with("uselistorder ptr asm "))
      Kept.append(Line).append("\n");
  return Kept;
}

StringMap<FrameRemark> readFrameRemarks(StringRef Log) {
  static const Regex Remark(
      "Split '(.*)' .frame_size=([0-9]+), align=([0-9]+)");
  StringMap<FrameRemark> Remarks;
  for (StringRef Line : split(Log, '\n'))
    if (SmallVector<StringRef> Parts;
        Line.starts_with("remark: ") && Remark.match(Line, &Parts)) {
      to_integer(Parts[2], Remarks[Parts[1]].Size);
      to_integer(Parts[3], Remarks[Parts[1]].Align);
    }
  return Remarks;
}

/// The pass visits a coroutine again after its split, so the first two prints
/// of each are those that count.
Error readFrames(StringRef Log, PrintedUnit &Unit, ObservedUnit &Seen) {
  StringMap<ListedFunction> Unsplit;
  while (std::optional<ListedFunction> Next = takeFunction(Log)) {
    std::string Symbol = Next->Symbol;
    if (!Unit.Remarks.contains(Symbol) || Seen.Frames.contains(Symbol))
      continue;
    if (!Unsplit.contains(Symbol)) {
      Unsplit[Symbol] = std::move(*Next);
    } else if (Error Cause = readPrintedSplit(Unsplit[Symbol], *Next, Unit)
                                 .moveInto(Seen.Frames[Symbol])) {
      return createStringError(Symbol + ": " + toString(std::move(Cause)));
    }
  }
  for (StringRef Symbol : Unit.Remarks.keys())
    if (Unit.Tagged.Coroutines.contains(Symbol) &&
        !Seen.Frames.contains(Symbol))
      return createStringError(Symbol + " was not printed");
  return Error::success();
}

class Compilation {
public:
  explicit Compilation(const UnitCommand &Command) : Command(Command) {}

  Error prepare(const std::map<std::string, StringRef> &Replaced) {
    if (Error Cause = Folder.create())
      return Cause;
    for (const auto &[Path, Text] : Replaced) {
      std::string Copy = Folder.file("edited" + std::to_string(Source.size()));
      if (Error Cause = writeFile(Copy, Text))
        return Cause;
      Source.insert(Source.end(),
                    {"-Xclang", "-remap-file", "-Xclang", Path + ";" + Copy});
    }
    Source.push_back(Command.File);
    return Error::success();
  }

  /// Asking for a remark gives the IR lines and columns, and nothing more. The
  /// order of each value's uses can change what the optimiser does.
  Expected<std::string> runFrontEnd(Words &FilesRead) {
    std::string Listing = Folder.file("unit.ll"), Rule = Folder.file("unit.d");
    if (Error Cause =
            run({"-S", "-emit-llvm", "-Rpass=coro-", "-Xclang",
                 "-disable-llvm-passes", "-Xclang", "-emit-llvm-uselists",
                 "-MD", "-MT", "unit", "-MF", Rule, "-o", Listing},
                Source)
                .takeError())
      return Cause;
    FilesRead = readDependencies(Rule);
    return withoutAssemblyOrders(contentsOf(Listing));
  }

  /// Gives what it printed. Vectorising comes after the last split.
  Expected<std::string> optimise(const TaggedListing &Tagged,
                                 std::string &Optimised) {
    std::string Input = Folder.file("tagged.ll"),
                Output = Folder.file("optimised.ll"),
                Filter = Folder.file("filter");
    // The list may be longer than a command line. The star is for the output,
    // which the filter would cut down too.
    std::string Names = "-mllvm -filter-print-funcs=*\n";
    for (StringRef Symbol : Tagged.Coroutines.keys())
      Names += ("-mllvm -filter-print-funcs=" + Symbol + "\n").str();
    if (Error Cause =
            joinErrors(writeFile(Input, Tagged.Text), writeFile(Filter, Names)))
      return Cause;
    Expected<std::string> Log = run(
        {"-S", "-emit-llvm", "-Rpass=coro-", "-mllvm",
         "-print-before=coro-split", "-mllvm", "-print-after=coro-split",
         "@" + Filter, "-fno-vectorize", "-fno-slp-vectorize", "-o", Output},
        {"-x", "ir", Input});
    Optimised = contentsOf(Output);
    return Log;
  }

  Expected<StackUses> measureStack() {
    std::string Usage = Folder.file("stack.su");
    if (Error Cause =
            run({"-S", "-fstack-usage", "-o", Folder.file("stack.s")}, Source)
                .takeError())
      return Cause;
    return readClangStackUsage(contentsOf(Usage));
  }

private:
  Expected<std::string> run(const Words &Action, const Words &Input) {
    Words All = Command.ClangFlags;
    All.insert(All.end(),
               {"-w", "-Wno-everything", "-fno-lto",
                "-fno-whole-program-vtables", "-fno-discard-value-names",
                "-fno-color-diagnostics", "-fno-crash-diagnostics", "-Xclang",
                "-disable-llvm-verifier"});
    append_range(All, concat<const std::string>(Action, Input));
    return runCompiler(*Command.Clang, Command.Directory, All);
  }

  const UnitCommand &Command;
  Scratch Folder;
  /// The words that name the input.
  Words Source;
};

} // namespace

Expected<ClangOutput> compileWithClang(
    const UnitCommand &Command, const Module &Own, ArrayRef<std::string> Wanted,
    const std::map<std::string, StringRef> &Replaced, bool MeasuresStack) {
  const CompilerProgram &Program = *Command.Clang;
  unsigned Major = majorVersion(Program);
  if (Major < OldestClang || Major > NewestClang)
    return createStringError(
        "frames can be read from Clang " + Twine(OldestClang) + " to " +
        Twine(NewestClang) + ", but " + Program.Path + " is Clang " +
        Program.Version + "; --builtin-clang gives the built-in one's");
  auto Unreadable = [&](Error Cause) {
    return createStringError("cannot read the output of " + Program.Path +
                             ": " + toString(std::move(Cause)));
  };

  ClangOutput Output;
  Compilation Steps(Command);
  if (Error Cause = Steps.prepare(Replaced))
    return Cause;
  Expected<std::string> Listing = Steps.runFrontEnd(Output.FilesRead);
  if (!Listing)
    return Listing.takeError();
  ListedTypes Types;
  if (Error Cause = Types.read(*Listing))
    return Unreadable(std::move(Cause));
  RecordForm Form = Major < FirstWithDebugRecords ? RecordForm::Intrinsic
                                                  : RecordForm::Record;
  TaggedListing Tagged;
  std::string Log, Optimised;
  for (const SkipPlan &Plan : {planSkipping(Own, Wanted), SkipPlan()}) {
    Tagged = tagListing(*Listing, Types, Form, Plan.Skipped);
    if (Error Cause = Steps.optimise(Tagged, Optimised).moveInto(Log))
      return Cause;
    if (Plan.Skipped.empty() || !skippedTooMuch(Plan, Tagged, {Log, Optimised}))
      break;
  }
  readPrintedElisions(Log, Optimised, Tagged, Output.Seen);
  PrintedUnit Unit{Tagged, Types, readFrameRemarks(Log), Output.Seen.Elisions};
  for (const auto &[Symbol, Remark] : Unit.Remarks)
    Types.addFrame(Symbol, Remark.Size);
  if (Error Cause = readFrames(Log, Unit, Output.Seen))
    return Unreadable(std::move(Cause));
  for (StringRef Symbol : Tagged.Coroutines.keys())
    if (!Output.Seen.Frames.contains(Symbol) &&
        StringRef(Optimised).contains((Symbol + ".resume").str()))
      return Unreadable(createStringError("no remark on " + Symbol));
  if (MeasuresStack)
    if (Error Cause = Steps.measureStack().moveInto(Output.Stacks))
      return Cause;
  Output.Seen.Functions = std::move(Tagged.Functions);
  useOwnSymbols(Output, Tagged.Declarations, Own);
  StringSet<> Emitted;
  for (const FunctionCells &Each : Output.Seen.Functions)
    Emitted.insert(Each.Symbol);
  for (const std::string &Symbol : Wanted)
    if (!Emitted.contains(Symbol))
      return createStringError(Program.Path + " emits no function for " +
                               demangle(Symbol));
  return Output;
}

} // namespace awaitlens
