#include "Layout/Allocations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace awaitlens {

/// Line tables place a member call at the member's name, so the call at a site
/// is the last one that starts no later.
CoroutineCall *callAt(llvm::ArrayRef<CoroutineCall *> Calls,
                      const std::string &Callee, const ObservedCall &Site) {
  CoroutineCall *Last = nullptr;
  for (CoroutineCall *Each : Calls)
    if (Each->Symbol == Callee &&
        Point{Each->Where.Line, Each->Where.Column} <= Site.Where &&
        llvm::sys::path::filename(Each->Where.File) == Site.FileName &&
        (!Last || Last->Where < Each->Where))
      Last = Each;
  return Last;
}

void markElidedLaunches(std::vector<Launch> &Launches,
                        const ObservedUnit &Seen) {
  std::vector<CoroutineCall *> Calls;
  Calls.reserve(Launches.size());
  for (Launch &Each : Launches)
    Calls.push_back(&Each.Call);
  for (const Elision &Done : Seen.Elisions)
    for (const ObservedCall &Site : Done.Sites) {
      if (Seen.Frames.contains(Seen.Functions[Site.Function].Symbol))
        break;
      if (CoroutineCall *Call = callAt(Calls, Done.Callee, Site)) {
        Call->Elided = true;
        break;
      }
    }
}

void explainAllocations(llvm::ArrayRef<CoroutineCall *> Calls,
                        const ObservedUnit &Seen) {
  std::map<std::string, std::vector<CoroutineCall *>> ByCallee;
  for (CoroutineCall *Each : Calls)
    ByCallee[Each->Symbol].push_back(Each);
  // By place, which the instantiations of a template share. The first try is
  // the one in the caller itself.
  std::map<std::pair<Location, std::string>, Obstacle> Refused;
  for (const auto &[Wanted, Cause] : Seen.Refusals)
    if (!Wanted.Sites.empty())
      if (const CoroutineCall *Call = callAt(
              ByCallee[Wanted.Callee], Wanted.Callee, Wanted.Sites.back()))
        Refused.try_emplace({Call->Where, Call->Symbol}, Cause);

  for (CoroutineCall *Each : Calls) {
    std::vector<Obstacle> &Causes = Each->Obstacles;
    auto Frame = Seen.Frames.find(Each->Symbol);
    auto Tried = Refused.find({Each->Where, Each->Symbol});
    if (Each->Kind == CallKind::Indirect)
      Causes = {Obstacle::Indirect};
    else if (Each->Elided || Each->Kind != CallKind::Direct ||
             Each->Symbol.empty() ||
             (Frame != Seen.Frames.end() && !Frame->second.Allocated))
      Causes.clear();
    else if (Each->File.empty())
      Causes = {Obstacle::OtherUnit};
    else
      Causes.insert(Causes.begin(), Tried == Refused.end()
                                        ? Obstacle::NotInlined
                                        : Tried->second);
  }
}

void explainAllocations(llvm::ArrayRef<CoroutineCall *> Calls, Obstacle Cause) {
  for (CoroutineCall *Each : Calls)
    if (Each->Elided || Each->Kind == CallKind::Ordinary)
      Each->Obstacles.clear();
    else
      Each->Obstacles = {Cause};
}

} // namespace awaitlens
