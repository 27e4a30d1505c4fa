#include "Sizes/WasteSummary.h"

#include "Sizes/FrameParts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorHandling.h"

namespace awaitlens {
namespace {

using Source = std::pair<SourceKind, std::string>;

/// Absent for padding, and for what has neither a type nor a callee.
std::optional<Source> sourceOf(const Coroutine &Owner, const Share &Wasted) {
  if (!Wasted.Occupant) {
    const CoroutineCall *Call =
        embeddedCall(Owner, Owner.Layout->Slots[Wasted.Place]);
    return Call ? std::optional(Source{SourceKind::Callee, Call->Name})
                : std::nullopt;
  }
  const Variable &Stored = Owner.Variables[*Wasted.Occupant];
  if (Stored.Callee)
    return Source{SourceKind::Callee, *Stored.Callee};
  llvm::StringRef Type = Stored.Type;
  if (!Type.ends_with('*') && !Type.ends_with('&'))
    Type.consume_front("const ");
  return Type.empty() ? std::nullopt
                      : std::optional(Source{SourceKind::Type, Type});
}

template <typename Key> Key withMost(const std::map<Key, uint64_t> &Bytes) {
  return llvm::max_element(Bytes, llvm::less_second())->first;
}

struct Tally {
  uint64_t Bytes = 0;
  std::map<CoroutineId, uint64_t> ByFrame;
  std::map<StoreCause, uint64_t> ByCause;
};

} // namespace

WasteSummary
summariseWaste(const std::vector<Coroutine> &All,
               llvm::function_ref<bool(const Coroutine &)> Counts) {
  WasteSummary Summary;
  std::map<StoreCause, CauseTotal> Causes;
  std::map<Source, Tally> Sources;
  for (auto [Id, Each] : llvm::enumerate(All)) {
    if (!Each.Layout || !Counts(Each))
      continue;
    for (const WasteCause &Wasted : Each.Layout->Causes) {
      Summary.Bytes += Wasted.Bytes;
      if (Each.Layout->Source == FrameSource::Estimate)
        Summary.EstimatedBytes += Wasted.Bytes;
      Causes[Wasted.Cause].Bytes += Wasted.Bytes;
      ++Causes[Wasted.Cause].Frames;
      for (const Share &Part : Wasted.Shares)
        if (std::optional<Source> From = sourceOf(Each, Part)) {
          Tally &Total = Sources[*From];
          Total.Bytes += Part.Bytes;
          Total.ByFrame[Id] += Part.Bytes;
          Total.ByCause[Wasted.Cause] += Part.Bytes;
        }
    }
  }
  for (const auto &[Cause, Total] : Causes)
    Summary.ByCause.push_back(
        {Cause, Total.Bytes, Total.Frames, wordsFor(Cause).Help});
  for (const auto &[From, Total] : Sources)
    Summary.BySource.push_back(
        {From.first, From.second, Total.Bytes, unsigned(Total.ByFrame.size()),
         withMost(Total.ByCause), withMost(Total.ByFrame)});
  std::ranges::stable_sort(Summary.ByCause, std::greater(), &CauseTotal::Bytes);
  std::ranges::stable_sort(Summary.BySource, std::greater(),
                           &SourceTotal::Bytes);
  return Summary;
}

CauseWords wordsFor(StoreCause Cause) {
  switch (Cause) {
  case StoreCause::NeededLater:
    return {"needed later", "keep less across the await"};
  case StoreCause::Borrowed:
    return {"borrowed", "end the borrow before the await"};
  case StoreCause::DestructorPending:
    return {"destructor pending", "end the scope before the await"};
  case StoreCause::DeadInScope:
    return {"dead but in scope",
            "end the scope before the await; `shrink` proposes the braces"};
  case StoreCause::AwaitedTemporary:
    return {"temporaries of an await",
            "compute the operand in a statement of its own"};
  case StoreCause::ByValueParameter:
    return {"parameters by value",
            "use the parameter up in an ordinary function that then calls the "
            "coroutine"};
  case StoreCause::ArgumentTemporary:
    return {"arguments by value",
            "make the call in a lambda or an ordinary function; `shrink` "
            "proposes it"};
  case StoreCause::InlinedFromCallee:
    return {"inlined from callees", "mark the callee [[gnu::noinline]]"};
  case StoreCause::NoLifetimeMarkers:
    return {"no known end of life",
            "optimise the build, and let no label or jump bypass the "
            "declaration"};
  case StoreCause::NotShared:
    return {"slots that states do not share",
            "move each phase's data and awaits to a child coroutine"};
  case StoreCause::KeptByLoop:
    return {"kept by a loop",
            "move the work between the awaits to an ordinary function"};
  case StoreCause::KeptByCompiler:
    return {"kept by the compiler",
            "move code that has no await to an ordinary function"};
  case StoreCause::EmbeddedFrame:
    return {"embedded frames",
            "each saves an allocation; [[gnu::noinline]] on the callee undoes "
            "that"};
  case StoreCause::Padding:
    return {"padding",
            "little, unless an over-aligned object can leave the frame"};
  }
  llvm_unreachable("every cause has words");
}

} // namespace awaitlens
