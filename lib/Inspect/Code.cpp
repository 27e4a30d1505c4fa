#include "Inspect/Code.h"

#include "Layout/Gcc/PartSymbol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

/// Where a promise's link to its parent is looked for, without a layout.
constexpr Range GuessedPromise{2 * WordSize, 10 * WordSize};

enum class PartKind { Resume, Destroy, Cleanup, Other };

struct PartName {
  StringRef Symbol;
  FrameSource Compiler;
  PartKind Kind;
  /// What link-time optimisation added to tell namesakes apart.
  std::string Copy;
};

std::optional<PartName> parsePart(StringRef Name) {
  auto [Stem, Rest] = Name.split('.');
  if (Rest.empty())
    return std::nullopt;
  // The mangling may go on after "Frame", to close a nested name.
  bool IsGcc = Rest.starts_with("Frame");
  SmallVector<StringRef, 4> Words(split(Rest, '.'));
  // Link-time optimisation adds suffixes before and after.
  const auto *Part = find_if(Words, [](StringRef Word) {
    return is_contained({"resume", "actor", "destroy", "cleanup"}, Word);
  });
  if (Part == Words.end())
    return std::nullopt;
  PartKind Kind = *Part == "destroy"   ? PartKind::Destroy
                  : *Part == "cleanup" ? PartKind::Cleanup
                                       : PartKind::Resume;
  for (StringRef Piece : {"cold", "part", "isra", "constprop"})
    if (is_contained(Words, Piece))
      Kind = PartKind::Other;
  if (IsGcc)
    return PartName{coroutineOfGccPart(Name), FrameSource::Gcc, Kind,
                    Rest.split(".lto_priv.").second.split('.').first.str()};
  return PartName{Stem, FrameSource::Clang, Kind,
                  join(ArrayRef(Words.begin(), Part), ".")};
}

bool isIn(const Coroutine &Coro, StringRef Source) {
  auto Same = [&](StringRef File) {
    return sys::path::filename(File) == sys::path::filename(Source);
  };
  return Same(Coro.Where.File) || any_of(Coro.Units, Same);
}

class Binder {
public:
  Binder(const Result &Analysed, std::vector<std::string> &Notes)
      : Notes(Notes) {
    for (const Unit &Each : Analysed.Units)
      if (Each.Tools && Each.Tools->Optimization == "-O0")
        Unoptimised.insert(Each.File);
    for (const Coroutine &Each : Analysed.Coroutines) {
      add(Each);
      for (const Coroutine &Variant : Each.Variants)
        add(Variant);
    }
  }

  Error read(const Module &In, std::vector<CoroutineCode> &Out) {
    std::map<std::tuple<StringRef, unsigned, std::string>, CoroutineCode> Found;
    std::map<unsigned, StringRef> Sources;
    for (const FunctionSymbol &Each : In.Functions) {
      if (In.IsStripped && BySymbol.contains(Each.Name))
        return stripped(In);
      std::optional<PartName> Part = parsePart(Each.Name);
      if (!Part)
        continue;
      Sources[Each.Unit] = Each.Source;
      CoroutineCode &Code = Found[{Part->Symbol, Each.Unit, Part->Copy}];
      Code.Compiler = Part->Compiler;
      Code.Parts.push_back(Each);
      if (Part->Kind != PartKind::Other)
        (Part->Kind == PartKind::Resume    ? Code.Resume
         : Part->Kind == PartKind::Destroy ? Code.Destroy
                                           : Code.Cleanup) = Each.Begin;
    }
    if (Found.empty())
      return Error::success();
    std::map<std::pair<StringRef, unsigned>, Range> Ramps;
    for (const FunctionSymbol &Each : In.Functions)
      if (auto Near = Found.lower_bound({Each.Name, 0, ""});
          Near != Found.end() && std::get<StringRef>(Near->first) == Each.Name)
        Ramps[{Each.Name, Each.Unit}] = Each;
    for (auto &[Key, Code] : Found) {
      const auto &[Symbol, Unit, Copy] = Key;
      if (!Code.Resume || !(Code.Destroy || Code.Cleanup))
        continue;
      Code.Symbol = Symbol;
      Code.Home = &In;
      Code.Promise = GuessedPromise;
      bool IsGlobal =
          !Ramps.contains({Symbol, Unit}) && Ramps.contains({Symbol, 0});
      Code.Ramp = Ramps[{Symbol, IsGlobal ? 0 : Unit}];
      if (const Coroutine *Own = choose(Symbol, Sources[Unit], IsGlobal))
        if (Error Failure = bind(Code, *Own))
          return Failure;
      Out.push_back(std::move(Code));
    }
    return Error::success();
  }

  static Error stripped(const Module &In) {
    return createStringError(
        In.Name +
        " is stripped, and frames are found by their functions' "
        "symbols" +
        (In.IsProgram ? "; give an unstripped copy with --program" : ""));
  }

private:
  void add(const Coroutine &Coro) {
    if (Coro.Layout && Coro.Layout->Source != FrameSource::Estimate &&
        Coro.Layout->Allocated)
      BySymbol[Coro.Layout->Symbol.value_or(Coro.Symbol)].push_back(&Coro);
  }

  /// Units may have a static coroutine each under one symbol, or compile an
  /// inline one differently.
  const Coroutine *choose(StringRef Symbol, StringRef Source, bool IsGlobal) {
    std::vector<const Coroutine *> Fitting = BySymbol.lookup(Symbol);
    bool HasSeveral = Fitting.size() > 1;
    if (isCxxSource(Source))
      std::erase_if(Fitting, [&](const Coroutine *Each) {
        return (HasSeveral || (!IsGlobal && isCxxSource(Each->Where.File))) &&
               !isIn(*Each, Source);
      });
    if (Fitting.size() > 1 && Noted.insert(Symbol).second)
      Notes.push_back("the analysis has several frames for '" +
                      Fitting.front()->Name +
                      "', and the symbols do not say which was linked");
    return Fitting.size() == 1 ? Fitting.front() : nullptr;
  }

  Error bind(CoroutineCode &Code, const Coroutine &Coro) const {
    Code.Analysed = &Coro;
    Code.IsOptimised =
        Coro.Units.empty() || !Unoptimised.contains(Coro.Units.front());
    if (Coro.Layout->Source != Code.Compiler)
      return doesNotMatch(Code,
                          Code.Compiler == FrameSource::Gcc
                              ? "GCC built it, and the frames are Clang's; "
                                "analyse with --gcc"
                              : "Clang built it, and the frames are GCC's");
    Code.Promise = {};
    for (const Slot &Each : Coro.Layout->Slots)
      if (Each.Kind == SlotKind::Promise || Each.Kind == SlotKind::Index)
        (Each.Kind == SlotKind::Index ? Code.Index : Code.Promise) = {
            Each.Offset, Each.Offset + Each.Size};
    for (auto [Id, Each] : enumerate(Coro.States))
      for (uint64_t Value : Each.ResumeIndices)
        Code.States[Value].push_back(Id);
    if (Code.States.empty() || Code.Index.size() == 0 ||
        Code.Index.size() > 4 ||
        Coro.Layout->Size < std::max(Code.Index.End, 2 * WordSize))
      return createStringError(
          "the result does not say how the frame of '" + Coro.Name +
          "' numbers its awaits; an earlier awaitlens may have saved it");
    return Error::success();
  }

  StringMap<std::vector<const Coroutine *>> BySymbol;
  std::vector<std::string> &Notes;
  StringSet<> Noted;
  /// Files of units.
  StringSet<> Unoptimised;
};

/// The C++ runtime and the allocators have an operator new that only allocates.
bool mayReplaceNew(const Module &In) {
  auto Defines = [&](StringRef Name) {
    return any_of(In.Functions, [&](const FunctionSymbol &Each) {
      return Each.Name == Name;
    });
  };
  return Defines("_Znwm") &&
         (In.IsProgram || !(Defines("malloc") || Defines("__cxa_throw")));
}

void markFolded(std::vector<CoroutineCode> &All) {
  std::map<uint64_t, std::vector<CoroutineCode *>> ByDestroy;
  for (CoroutineCode &Each : All)
    ByDestroy[Each.Destroy ? Each.Destroy : Each.Cleanup].push_back(&Each);
  for (const auto &Group : make_second_range(ByDestroy))
    for (CoroutineCode *Each : Group)
      for (const CoroutineCode *Other : Group)
        // The instantiations of a template have the same lines.
        if (Each->Analysed && Other->Analysed
                ? Each->Analysed->Where != Other->Analysed->Where
                : Each->Symbol != Other->Symbol) {
          Each->SharesDestroy = true;
          Each->IsFolded |= Each->Resume == Other->Resume;
        }
  // No line is better than the other's.
  for (CoroutineCode &Each : All)
    if (Each.IsFolded) {
      Each.Analysed = nullptr;
      Each.States.clear();
    }
}

} // namespace

ArrayRef<StateId> CoroutineCode::statesAt(uint64_t Value) const {
  auto Found = States.find(Value);
  if (Found == States.end())
    return {};
  return Found->second;
}

Error doesNotMatch(const CoroutineCode &Code, const Twine &Why) {
  return createStringError(Code.Home->Name +
                           " does not match the analysis: " + Why);
}

Expected<ProgramCode> findCode(std::vector<Module> Modules,
                               const Result &Analysed,
                               std::vector<std::string> &Notes) {
  ProgramCode Found{.Modules = std::move(Modules)};
  Binder Reader(Analysed, Notes);
  for (const Module &Each : Found.Modules)
    if (Error Failure = Reader.read(Each, Found.Coroutines))
      return Failure;
  const Module &Program =
      *find_if(Found.Modules, std::mem_fn(&Module::IsProgram));
  bool AnyKnown =
      any_of(Found.Coroutines, std::mem_fn(&CoroutineCode::Analysed));
  if (!AnyKnown && Program.IsStripped)
    return Binder::stripped(Program);
  if (!AnyKnown)
    return createStringError(Program.Name +
                             " does not match the analysis: neither it nor its "
                             "libraries have any of the analysed coroutines");
  if (Program.IsStripped)
    Notes.push_back(Program.Name +
                    " is stripped; any coroutines in it are not counted");
  Found.MayReplaceNew = any_of(Found.Modules, mayReplaceNew);
  markFolded(Found.Coroutines);
  return Found;
}

} // namespace awaitlens::inspect
