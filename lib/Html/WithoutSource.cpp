#include "Html/WithoutSource.h"
#include "Model/Identification.h"
#include "Sizes/Budgets.h"
#include "Sizes/Explain.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace awaitlens {
namespace {

bool isNameLetter(char Letter) {
  return llvm::isAlnum(Letter) || Letter == '_' || Letter == ':' ||
         !llvm::isASCII(Letter);
}

/// An identifier, perhaps qualified, as opposed to an expression or a literal.
bool isName(StringRef Text) {
  Text.consume_back("<lambda>");
  return !Text.empty() && !llvm::isDigit(Text.front()) &&
         llvm::all_of(Text, isNameLetter);
}

std::string nameOr(StringRef Text, const Location &Where) {
  return Text.empty() || isName(Text) ? Text.str()
                                      : "at " + std::to_string(Where.Line) +
                                            ":" + std::to_string(Where.Column);
}

std::string cutAt(StringRef Text, size_t Size) {
  return Text.take_front(Size).str() + (Size < Text.size() ? "..." : "");
}

/// A type or a function's name, as far as no literal is among its template's
/// arguments.
std::string typeOf(StringRef Text) {
  return cutAt(Text, Text.find_if_not([](char Letter) {
    return isNameLetter(Letter) || StringRef(" <>()[],*&~").contains(Letter);
  }));
}

/// A symbol spells out the arguments of templates. Its digest still links a
/// call to a slot.
std::string symbolOf(StringRef Symbol) {
  return Symbol.empty() ? "" : digestOf(Symbol);
}

/// One of our sentences. It quotes code between apostrophes, and code may hold
/// those too, so it ends at the first thing that is no word and no name.
std::string sentenceOf(StringRef Text) {
  static const llvm::Regex Plain(
      "^([[:alnum:]_ ,.:;`-]|[[:alpha:]]'s |\\([0-9]+\\)|"
      " '[[:alpha:]_][[:alnum:]_:]*'|^'[[:alpha:]_][[:alnum:]_:]*')*");
  llvm::SmallVector<StringRef> Parts;
  Plain.match(Text, &Parts);
  return cutAt(Text, Parts.front().size());
}

/// Of the compiler's diagnostics, only where the errors are.
std::string placesOfErrors(StringRef Diagnostics) {
  static const llvm::Regex Place("^[^ |]+:[0-9]+:[0-9]+: (fatal )?error");
  std::string Kept = "the cause is left out, since it may quote the source";
  for (StringRef Line : llvm::split(Diagnostics, '\n'))
    if (llvm::SmallVector<StringRef> Parts; Place.match(Line, &Parts))
      Kept += "\n" + Parts.front().str();
  return Kept;
}

template <typename T> std::vector<T> keepEach(const std::vector<T> &All);

Unit keep(const Unit &From) {
  Unit Kept{.File = From.File, .Status = From.Status, .Tools = From.Tools};
  if (From.Error)
    Kept.Error = placesOfErrors(*From.Error);
  if (From.Tools && From.Tools->Substitute)
    Kept.Notes = {*From.Tools->Substitute};
  for (StringRef Flag : From.Flags)
    if (Flag.starts_with("-O") || Flag.starts_with("-std="))
      Kept.Flags.push_back(Flag.str());
  return Kept;
}

Variable keep(const Variable &From) {
  return {.Id = From.Id,
          .Name = nameOr(From.Name, From.Where),
          .Kind = From.Kind,
          .Type = typeOf(From.Type),
          .Size = From.Size,
          .Align = From.Align,
          .Where = From.Where,
          .End = From.End,
          .Uses = From.Uses,
          .HoldsPointer = From.HoldsPointer,
          .HasDestructor = From.HasDestructor,
          .IsArgument = From.IsArgument,
          .OperandOf = From.OperandOf,
          .Callee =
              From.Callee ? std::optional(typeOf(*From.Callee)) : std::nullopt,
          .LiveLines = From.LiveLines};
}

State keep(const State &From) {
  return {.Kind = From.Kind,
          .Where = From.Where,
          .AwaiterType = typeOf(From.AwaiterType),
          .NeverSuspends = From.NeverSuspends,
          .Live = From.Live,
          .Dead = From.Dead,
          .Borrows = From.Borrows,
          .LiveBytes = From.LiveBytes,
          .ResumeIndices = From.ResumeIndices};
}

StoreReason keep(const StoreReason &From) {
  return {.Occupant = From.Occupant,
          .Cause = From.Cause,
          .States = From.States,
          .NeededAt = From.NeededAt,
          .Borrower = From.Borrower};
}

Slot keep(const Slot &From) {
  return {.Offset = From.Offset,
          .Size = From.Size,
          .Kind = From.Kind,
          .Occupants = From.Occupants,
          .HoldsPointer = From.HoldsPointer,
          .Reasons = keepEach(From.Reasons),
          .Callee = From.Callee ? std::optional(symbolOf(*From.Callee))
                                : std::nullopt};
}

Frame keep(const Frame &From) {
  return {.Source = From.Source,
          .Size = From.Size,
          .Align = From.Align,
          .Allocated = From.Allocated,
          .Slots = keepEach(From.Slots),
          .Floor = From.Floor,
          .HeaviestState = From.HeaviestState,
          .EstimateReason = From.EstimateReason};
}

CoroutineCall keep(const CoroutineCall &From) {
  return {.Name = nameOr(From.Name, From.Where),
          .Symbol = symbolOf(From.Symbol),
          .File = From.File,
          .Where = From.Where,
          .AwaitedAt = From.AwaitedAt,
          .Elided = From.Elided,
          .Kind = From.Kind,
          .Obstacles = From.Obstacles};
}

Launch keep(const Launch &From) {
  return {typeOf(From.Caller), keep(From.Call)};
}

/// What takes a lambda, as far as that is a name.
std::optional<std::string> labelOf(const Coroutine &From) {
  StringRef Taker = StringRef(From.label()).substr(From.Name.size());
  Taker = Taker.take_while(isNameLetter);
  if (!isName(Taker) || typeOf(From.Name) != From.Name)
    return std::nullopt;
  return From.Name.substr(0, From.Name.size() - 1) + " " + Taker.str() + ">";
}

Coroutine keep(const Coroutine &From) {
  return {.Name = typeOf(From.Name),
          .FullName = typeOf(From.FullName),
          .Symbol = symbolOf(From.Symbol),
          .Kind = From.Kind,
          .Where = From.Where,
          .End = From.End,
          .Instantiated = From.Instantiated,
          .Library = From.Library,
          .SelfReferential = From.SelfReferential,
          .Start = From.Start,
          .ReturnType = typeOf(From.ReturnType),
          .PromiseType = typeOf(From.PromiseType),
          .PromiseSize = From.PromiseSize,
          .PromiseAlign = From.PromiseAlign,
          .Allocator = From.Allocator,
          .Variables = keepEach(From.Variables),
          .States = keepEach(From.States),
          .Edges = From.Edges,
          .Calls = keepEach(From.Calls),
          .Layout =
              From.Layout ? std::optional(keep(*From.Layout)) : std::nullopt,
          .Budget = From.Budget,
          .Units = From.Units,
          .Variants = keepEach(From.Variants),
          .Label = labelOf(From),
          .Instance = From.Instance ? std::optional(typeOf(*From.Instance))
                                    : std::nullopt,
          .Stack = From.Stack};
}

GraphEdge keep(const GraphEdge &From) {
  return {.Caller = From.Caller,
          .Callee = From.Callee,
          .CalleeName = nameOr(From.CalleeName, From.Where),
          .Where = From.Where,
          .Awaited = From.Awaited,
          .Elided = From.Elided,
          .Kind = From.Kind,
          .Targets = From.Targets,
          .Obstacles = From.Obstacles};
}

EntryPoint keep(const EntryPoint &From) {
  return {.Caller = typeOf(From.Caller),
          .Callee = nameOr(From.Callee, From.Where),
          .Where = From.Where,
          .Chain = From.Chain,
          .PeakBytes = From.PeakBytes,
          .Allocations = From.Allocations,
          .LowerBound = From.LowerBound,
          .Unbounded = From.Unbounded,
          .Estimated = From.Estimated,
          .Elided = From.Elided,
          .Chosen = From.Chosen};
}

UncheckedFunction keep(const UncheckedFunction &From) {
  return {From.Where, typeOf(From.Function)};
}

Note keep(const Note &From) {
  return {From.Role, sentenceOf(From.Message), From.Where};
}

Finding keep(const Finding &From) {
  return {.Where = From.Where,
          .Kind = From.Kind,
          .Subject = isName(From.Subject) ? From.Subject : "...",
          .Strict = From.Strict,
          .Level = From.Level,
          .Message = sentenceOf(From.Message),
          .Function = typeOf(From.Function),
          .Notes = keepEach(From.Notes),
          .Advice = sentenceOf(From.Advice),
          // The real one is a hash of the subject, which a guess could confirm.
          .Fingerprint =
              digestOf(toString(From.Where) + std::string(nameOf(From.Kind))),
          .Concerns = From.Concerns};
}

VariableChange keep(const VariableChange &From) {
  return {isName(From.Name) ? From.Name : "unnamed data", From.OldSize,
          From.NewSize};
}

FrameChange keep(const FrameChange &From) {
  FrameChange Kept{.Kind = From.Kind,
                   .Name = typeOf(From.Name),
                   .Where = From.Where,
                   .Id = From.Id,
                   .OldSize = From.OldSize,
                   .NewSize = From.NewSize,
                   .Estimated = From.Estimated,
                   .Variables = keepEach(From.Variables),
                   .Units = From.Units};
  for (const std::string &Callee : From.ElisionsLost)
    Kept.ElisionsLost.push_back(isName(Callee) ? Callee : "a callee");
  return Kept;
}

/// This message is mostly names, so it is made anew from those that are kept.
void reword(Finding &Found, const Result &Kept) {
  if (Found.Kind != Rule::FrameTooLarge || !Found.Concerns)
    return;
  const Coroutine &Subject = Kept.Coroutines[*Found.Concerns];
  if (!Subject.Layout || !Subject.Budget)
    return;
  Finding Fresh = describeOverBudget(Subject);
  Found.Message = std::move(Fresh.Message);
  Found.Notes = std::move(Fresh.Notes);
  Found.Advice = std::move(Fresh.Advice);
}

template <typename T> std::vector<T> keepEach(const std::vector<T> &All) {
  std::vector<T> Kept;
  Kept.reserve(All.size());
  for (const T &Each : All)
    Kept.push_back(keep(Each));
  return Kept;
}

} // namespace

Result withoutSource(const Result &Analysed) {
  const AwaitGraph &Graph = Analysed.Graph;
  Result Kept{
      .HasFrames = Analysed.HasFrames,
      .Units = keepEach(Analysed.Units),
      .Coroutines = keepEach(Analysed.Coroutines),
      .Graph = {keepEach(Graph.Edges), keepEach(Graph.Entries), Graph.Cycles},
      .Findings = keepEach(Analysed.Findings),
      .Unchecked = keepEach(Analysed.Unchecked)};
  explainFrames(Kept);
  llvm::for_each(Kept.Findings, [&](Finding &Each) { reword(Each, Kept); });
  return Kept;
}

Comparison withoutSource(const Comparison &Changes, const Result &New) {
  Comparison Kept{.FramesCompared = Changes.FramesCompared,
                  .Frames = keepEach(Changes.Frames),
                  .NewFindings = keepEach(Changes.NewFindings),
                  .LaunchesNotElided = keepEach(Changes.LaunchesNotElided)};
  llvm::for_each(Kept.NewFindings, [&](Finding &Each) { reword(Each, New); });
  // The details, such as flags with their values, follow a colon.
  for (StringRef Each : Changes.Warnings)
    Kept.Warnings.push_back(Each.split(": ").first.str());
  return Kept;
}

} // namespace awaitlens
