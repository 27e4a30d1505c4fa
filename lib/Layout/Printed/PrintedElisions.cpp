#include "Layout/Printed/PrintedElisions.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace awaitlens {
namespace {

using CallKey = std::tuple<std::string, unsigned, Point>;

CallKey keyOf(const Elision &Call) {
  return {Call.Callee, Call.Sites.front().Function, Call.Sites.front().Where};
}

/// For each callee, the functions in which it was elided.
StringMap<StringSet<>> readRemarks(StringRef Log) {
  StringMap<StringSet<>> Callers;
  for (StringRef Line : split(Log, '\n'))
    if (auto [Callee, Caller] = Line.split("' elided in '");
        Line.starts_with("remark: ") && !Caller.empty())
      Callers[Callee.rsplit('\'').second].insert(
          Caller.split('\'').first.split('.').first);
  return Callers;
}

/// The copies of the coroutines' ramps that inlining has left in a module.
class InlinedRamps {
public:
  struct Copy {
    Elision Call;
    /// Only a frame on the heap is given the `destroy` function.
    bool Allocates = false;
  };

  InlinedRamps(StringRef Module, const TaggedListing &Tagged)
      : Metadata(Module), Tagged(Tagged) {
    for (const Elision &Each : Tagged.Calls)
      Written.insert(keyOf(Each));
    while (std::optional<ListedFunction> Next = takeFunction(Module))
      for (const ListedBlock &Block : Next->Blocks)
        for (const ListedValue &Each : Block.Values)
          add(Each);
  }

  /// By the location of the call.
  MapVector<std::pair<const char *, unsigned>, Copy> Copies;
  /// The calls of which anything is left.
  std::set<CallKey> Remaining;

private:
  std::optional<unsigned> functionAt(StringRef Location) const {
    return functionInSubprogram(Metadata.subprogramOf(Location));
  }

  StringRef callOf(StringRef Location) const {
    return Metadata.follow(Location, "inlinedAt: !");
  }

  Elision describe(const std::string &Callee, StringRef Call) const {
    Elision Described{Callee};
    for (; !Call.empty(); Call = callOf(Call))
      if (std::optional<unsigned> Caller = functionAt(Call))
        Described.Sites.push_back({*Caller, Metadata.fileNameOf(Call),
                                   ListedMetadata::pointOf(Call)});
    return Described;
  }

  void add(const ListedValue &Listed) {
    StringRef Location = Metadata.follow(Listed.Rest, "!dbg !");
    if (Location.empty() || Listed.isDebugRecord())
      return;
    StringSet<> Destroys;
    for (StringRef Name : namesIn(Listed.Rest, '@'))
      if (Name.consume_back(".destroy"))
        Destroys.insert(unescaped(Name));
    if (std::string Callee = unescaped(Listed.callee());
        Tagged.Coroutines.contains(Callee))
      if (Elision Call = describe(Callee, Location); !Call.Sites.empty())
        Remaining.insert(keyOf(Call));
    if (Destroys.empty() && !Visited.insert(Location.data()).second)
      return;
    for (StringRef Call; !(Call = callOf(Location)).empty(); Location = Call) {
      std::optional<unsigned> Inlined = functionAt(Location);
      if (!Inlined)
        continue;
      const std::string &Callee = Tagged.Functions[*Inlined].Symbol;
      if (!Tagged.Coroutines.contains(Callee))
        continue;
      // Its resume function is inlined too, where no call of it is written.
      Elision Described = describe(Callee, Call);
      if (Described.Sites.empty() || !Written.contains(keyOf(Described)))
        continue;
      Remaining.insert(keyOf(Described));
      Copy &Known = Copies[{Call.data(), *Inlined}];
      Known.Call = std::move(Described);
      Known.Allocates |= Destroys.contains(Callee);
    }
  }

  ListedMetadata Metadata;
  const TaggedListing &Tagged;
  std::set<CallKey> Written;
  DenseSet<const char *> Visited;
};

std::string pathOf(const Elision &Call) {
  std::string Path = Call.Callee;
  for (const ObservedCall &Each : Call.Sites)
    Path += (" " + Twine(Each.Function) + ":" + Twine(Each.Where.Line) + ":" +
             Twine(Each.Where.Column))
                .str();
  return Path;
}

} // namespace

void readPrintedElisions(StringRef Log, StringRef Optimised,
                         const TaggedListing &Tagged, ObservedUnit &Seen) {
  StringMap<StringSet<>> Callers = readRemarks(Log);
  InlinedRamps Ramps(Optimised, Tagged);
  // The split copies a call to each part of its caller, and only one of them
  // need have the allocation.
  StringSet<> Decided;
  for (const auto &[Call, Allocates] : make_second_range(Ramps.Copies))
    if (Allocates && Decided.insert(pathOf(Call)).second)
      Seen.Refusals.push_back({Call, Obstacle::DestroyNotSeen});
  for (const auto &[Call, Allocates] : make_second_range(Ramps.Copies))
    if (Callers.contains(Call.Callee) && Decided.insert(pathOf(Call)).second)
      Seen.Elisions.push_back(Call);
  // An elided call may be optimised away altogether.
  for (const Elision &Each : Tagged.Calls)
    if (!Ramps.Remaining.contains(keyOf(Each)) &&
        Callers[Each.Callee].contains(
            Tagged.Functions[Each.Sites.front().Function].Symbol))
      Seen.Elisions.push_back(Each);
}

} // namespace awaitlens
