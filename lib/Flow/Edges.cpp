// The ways from each suspension to the next.
#include "Flow/Liveness.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace awaitlens::flow {
namespace {

struct Route {
  EventId At = 0;
  EdgeKind Kind = EdgeKind::Resume;
  Site Handler;

  auto operator<=>(const Route &) const = default;
};

/// The first event past the destructors on an exception's way.
class UnwindTargets {
public:
  explicit UnwindTargets(const Function &Body) : Body(Body) {}

  EventId operator[](EventId Landing) {
    std::vector<EventId> Passed;
    while (!Known.contains(Landing) && isCleanup(Body.Events[Landing])) {
      Passed.push_back(Landing);
      Landing = Body.Events[Landing].Next[0];
    }
    EventId Target = Known.try_emplace(Landing, Landing).first->second;
    for (EventId Each : Passed)
      Known[Each] = Target;
    return Target;
  }

private:
  static bool isCleanup(const Event &Step) {
    return Step.Next.size() == 1 && Step.Kind != Op::Catch &&
           Step.Kind != Op::Suspend;
  }

  const Function &Body;
  std::map<EventId, EventId> Known;
};

} // namespace

std::vector<Edge> computeEdges(const Function &Body, const Symbols &Names) {
  std::set<Edge> Edges;
  UnwindTargets Targets(Body);
  for (auto [Index, Point] : llvm::enumerate(Body.Suspensions)) {
    StateId From = Index;
    if (!Point.Never)
      Edges.insert({From, std::nullopt, EdgeKind::Destroy});
    if (Point.Kind == StateKind::Final) {
      if (Point.Never)
        Edges.insert({From, std::nullopt, EdgeKind::Resume});
      continue;
    }

    std::set<Route> Seen;
    std::vector<Route> Stack;
    auto Visit = [&](const Route &Step) {
      if (Seen.insert(Step).second)
        Stack.push_back(Step);
    };
    for (EventId Next : Body.Events[Point.At].Next)
      Visit({Next});
    while (!Stack.empty()) {
      Route Step = Stack.back();
      Stack.pop_back();
      const Event &Current = Body.Events[Step.At];
      if (Current.Kind == Op::Suspend) {
        Edges.insert({From, Current.Subject, Step.Kind,
                      Step.Handler ? std::optional(Names.location(Step.Handler))
                                   : std::nullopt});
        continue;
      }
      if (Current.Kind == Op::Catch)
        Step.Handler = Current.Where;
      for (EventId Next : Current.Next)
        Visit({Next, Step.Kind, Step.Handler});
      if (Current.Unwind)
        Visit({Targets[Current.Unwind], EdgeKind::Exception});
    }
  }
  return {Edges.begin(), Edges.end()};
}

} // namespace awaitlens::flow
