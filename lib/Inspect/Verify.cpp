// Whether the program was built from what was analysed, and in the same way.
#include "Inspect/Stages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace llvm::dwarf;

namespace awaitlens::inspect {
namespace {

/// What the debug information says of one coroutine.
struct Description {
  std::optional<uint64_t> Size;
  /// Clang: the coroutine's line, and that of each value of the index whose
  /// label the optimiser kept.
  std::optional<unsigned> FirstLine;
  std::map<uint64_t, unsigned> Lines;
  /// GCC: the line of the body's end, or of a lambda's start.
  std::optional<unsigned> LastLine;
};

void describe(DWARFDie Scope, Description &Out) {
  for (DWARFDie Each : Scope.children()) {
    StringRef Name = toStringRef(Each.findRecursively(DW_AT_name));
    DWARFDie Type;
    if (auto Found = Each.findRecursively(DW_AT_type))
      Type = Each.getAttributeValueAsReferencedDie(*Found);
    if (Each.getTag() == DW_TAG_lexical_block) {
      describe(Each, Out);
    } else if (uint64_t Index = 0; Name.consume_front("__coro_resume_") &&
                                   to_integer(Name, Index)) {
      Out.Lines[Index] = Each.getDeclLine();
    } else if (Name == "__coro_frame" && Type) {
      Out.Size = toUnsigned(Type.find(DW_AT_byte_size));
      Out.FirstLine = Type.getDeclLine();
    } else if (Each.getTag() == DW_TAG_formal_parameter && Type) {
      DWARFDie Frame = Type.getAttributeValueAsReferencedDie(DW_AT_type);
      if (Frame && toStringRef(Frame.find(DW_AT_name)).ends_with(".Frame") &&
          Frame.find(DW_AT_byte_size)) {
        Out.Size = toUnsigned(Frame.find(DW_AT_byte_size));
        Out.LastLine = Frame.getDeclLine();
      }
    }
  }
}

class Verifier {
public:
  Verifier(const ProgramCode &Program, const InspectOptions &Options)
      : Program(Program), Options(Options) {}

  /// NoneFits: it has frames at the start of blocks, and each has another size.
  Error verify(const CoroutineCode &Code, bool NoneFits) {
    Description Built = descriptionOf(Code);
    if (Error Failure = verifySize(Code, Built, NoneFits))
      return Failure;
    if (Error Failure = verifyLines(Code, Built))
      return Failure;
    if (!Built.Size)
      Unverified.insert(Code.Home->Name);
    return verifyAge(Code);
  }

  /// The modules whose lines could not be checked.
  std::set<std::string> Unverified;

private:
  Description descriptionOf(const CoroutineCode &Code) {
    std::unique_ptr<DWARFContext> &Debug = Contexts[Code.Home];
    if (!Debug)
      Debug = DWARFContext::create(
          *Code.Home->Object, DWARFContext::ProcessDebugRelocations::Ignore,
          nullptr, "", consumeError, consumeError);
    uint64_t Address = Code.Resume - Code.Home->Bias;
    Description Built;
    DWARFUnit *Unit = Debug->getCompileUnitForCodeAddress(Address);
    if (!Unit)
      return Built;
    DWARFDie Function = Unit->getSubroutineForAddress(Address);
    while (Function && !Function.isSubprogramDIE())
      Function = Function.getParent();
    if (Function)
      describe(Function, Built);
    return Built;
  }

  Error verifySize(const CoroutineCode &Code, const Description &Built,
                   bool NoneFits) const {
    const Coroutine &Coro = *Code.Analysed;
    uint64_t Size = Coro.Layout->Size;
    StringRef Ramp = Code.Ramp.size() ? Code.Home->code(Code.Ramp) : "";
    // Any other operator new may be inlined, and round the size.
    bool IsPlain =
        Coro.Allocator == AllocatorKind::Global && !Program.MayReplaceNew;
    // Clang's debug information rounds the size up, and its allocation does
    // not.
    bool Differs =
        Built.Size && *Built.Size != Size &&
        *Built.Size != alignTo(Size, std::max<uint64_t>(Coro.Layout->Align, 1));
    bool Allocates =
        Ramp.empty() ? Built.Size || !NoneFits : mentionsConstant(Ramp, Size);
    if (!Differs && (!IsPlain || Allocates))
      return Error::success();
    return doesNotMatch(
        Code, "the frame of '" + Coro.Name + "' has " +
                  (Differs ? utostr(*Built.Size) + " bytes" : "another size") +
                  " in it, and " + Twine(Size) +
                  " bytes as analysed; use the same sources, "
                  "compiler and flags");
  }

  static Error verifyLines(const CoroutineCode &Code,
                           const Description &Built) {
    const Coroutine &Coro = *Code.Analysed;
    auto Moved = [&](StringRef What, unsigned Line) {
      return doesNotMatch(Code, What + " '" + Coro.Name + "' was on line " +
                                    Twine(Line) + " of " + Coro.Where.File +
                                    " when it was built, and is not there now");
    };
    if (Built.FirstLine &&
        (*Built.FirstLine < Coro.Where.Line ||
         *Built.FirstLine >
             std::max(Coro.Where.Line, Coro.States.front().Where.Line)))
      return Moved("the start of", *Built.FirstLine);
    if (Built.LastLine &&
        !is_contained({Coro.Where.Line, Coro.End.Line}, *Built.LastLine))
      return Moved("the end of", *Built.LastLine);
    for (auto [Index, Line] : Built.Lines) {
      ArrayRef<StateId> States = Code.statesAt(Index);
      if (Line && !States.empty() && none_of(States, [&](StateId Id) {
            const State &Each = Coro.States[Id];
            return Each.Where.Line == Line || Each.Kind == StateKind::Initial ||
                   Each.Kind == StateKind::Final;
          }))
        return Moved("an await of", Line);
    }
    return Error::success();
  }

  /// An edit within a body may escape the other checks.
  Error verifyAge(const CoroutineCode &Code) const {
    if (!Options.SourceRoot)
      return Error::success();
    const std::string &File = Code.Analysed->Where.File;
    SmallString<256> Path(File);
    sys::path::make_absolute(*Options.SourceRoot, Path);
    sys::fs::file_status Status;
    if (sys::fs::status(Path, Status) ||
        Status.getLastModificationTime() <= Code.Home->Built)
      return Error::success();
    return doesNotMatch(Code, File + " is newer; if its coroutines are as they "
                                     "were, give --trust-sources");
  }

  const ProgramCode &Program;
  const InspectOptions &Options;
  std::map<const Module *, std::unique_ptr<DWARFContext>> Contexts;
};

} // namespace

Error verifyCode(const Frames &Found, const InspectOptions &Options,
                 std::vector<std::string> &Notes) {
  struct Seen {
    bool Any = false, Finished = false, Fits = false, Misfits = false;
  };
  std::vector<Seen> ByCode(Found.Program.Coroutines.size());
  for (const FoundFrame &Each : Found.All) {
    Seen &Own = ByCode[Each.Code];
    Own.Any = true;
    Own.Finished |= Each.IsFinished;
    Own.Fits |= Each.Place == Placement::Exact;
    Own.Misfits |= !Each.IsElided && Each.Place != Placement::Unrecorded &&
                   Each.Place != Placement::Inside;
  }
  Verifier Checker(Found.Program, Options);
  for (auto [Code, Own] : zip_equal(Found.Program.Coroutines, ByCode)) {
    if ((Own.Any && Code.IsFolded) || (Own.Finished && Code.SharesDestroy))
      Notes.push_back("the linker folded the code of " + Code.Symbol +
                      " with another coroutine's, so some frames may be the "
                      "other's");
    if (Own.Any && Code.Analysed)
      if (Error Failure = Checker.verify(Code, Own.Misfits && !Own.Fits))
        return Failure;
  }
  for (const std::string &Name : Checker.Unverified)
    Notes.push_back(Name + " lacks the debug information to check the lines "
                           "by; they are those of the analysed sources");
  return Error::success();
}

} // namespace awaitlens::inspect
