#include "Json/Validate.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace awaitlens {
namespace {

/// A JSON path whose text is built only when it is needed.
struct Path {
  const Path *Parent = nullptr;
  const char *Key = "$";
  std::optional<size_t> Index;

  Path field(const char *Name) const { return {this, Name}; }
  Path element(const char *Name, size_t At) const { return {this, Name, At}; }
  std::string str() const {
    return (Parent ? Parent->str() + "." : "") + Key +
           (Index ? "[" + std::to_string(*Index) + "]" : "");
  }
};

/// The values that one kind of id may take.
struct IdRange {
  const char *Noun;
  size_t Count = 0;
};

class IdChecker {
public:
  std::optional<std::string> Failure;

  void check(const Result &Document, const Path &At) {
    Coroutines.Count = Document.Coroutines.size();
    each(Document.Coroutines, At, "coroutines");
    each(Document.Findings, At, "findings");
    each(Document.Waste.BySource, At.field("waste"), "by_source");
    Path Graph = At.field("graph");
    each(Document.Graph.Edges, Graph, "edges");
    each(Document.Graph.Entries, Graph, "entries");
    for (auto [Index, Cycle] : llvm::enumerate(Document.Graph.Cycles))
      ids(Cycle, Coroutines, Graph.element("cycles", Index));
  }

private:
  void check(const Coroutine &Coro, const Path &At) {
    Variables.Count = Coro.Variables.size();
    States.Count = Coro.States.size();
    Slots.Count = Coro.Layout ? Coro.Layout->Slots.size() : 0;
    for (auto [Index, Var] : llvm::enumerate(Coro.Variables))
      if (Var.Id != Index)
        fail(At.element("variables", Index).field("id"),
             llvm::formatv("expected {0}, found {1}", Index, Var.Id));
    each(Coro.Variables, At, "variables");
    each(Coro.States, At, "states");
    each(Coro.Edges, At, "edges");
    each(Coro.Calls, At, "calls");
    if (Coro.Layout)
      check(*Coro.Layout, At.field("frame"));
    each(Coro.Variants, At, "variants");
  }

  void check(const Variable &Var, const Path &At) {
    id(Var.OperandOf, States, At.field("operand_of"));
  }

  void check(const State &Suspension, const Path &At) {
    each(Suspension.Live, At, "live");
    ids(Suspension.Dead, Variables, At.field("dead"));
    each(Suspension.Borrows, At, "borrows");
    each(Suspension.Holds, At, "holds");
  }

  void check(const Holding &Held, const Path &At) {
    id(Held.Place, Slots, At.field("slot"));
    id(Held.Occupant, Variables, At.field("variable"));
  }

  void check(const LiveVariable &Live, const Path &At) {
    id(Live.Id, Variables, At.field("variable"));
    id(Live.Borrower, Variables, At.field("borrower"));
  }

  void check(const SelfBorrow &Borrow, const Path &At) {
    id(Borrow.Borrower, Variables, At.field("borrower"));
    id(Borrow.Target, Variables, At.field("target"));
  }

  void check(const Edge &Step, const Path &At) {
    id(Step.From, States, At.field("from"));
    id(Step.To, States, At.field("to"));
  }

  void check(const CoroutineCall &Call, const Path &At) {
    id(Call.AwaitedAt, States, At.field("awaited_at"));
  }

  void check(const Frame &Layout, const Path &At) {
    each(Layout.Slots, At, "slots");
    id(Layout.HeaviestState, States, At.field("heaviest_state"));
    each(Layout.Causes, At, "causes");
    if (Layout.Largest)
      check(*Layout.Largest, At.field("largest"));
  }

  void check(const WasteCause &Wasted, const Path &At) {
    ids(Wasted.Variables, Variables, At.field("variables"));
    each(Wasted.Shares, At, "shares");
  }

  void check(const Share &Part, const Path &At) {
    id(Part.Place, Slots, At.field("slot"));
    id(Part.Occupant, Variables, At.field("variable"));
    id(Part.SeenIn, States, At.field("state"));
  }

  void check(const Finding &Found, const Path &At) {
    id(Found.Concerns, Coroutines, At.field("coroutine"));
  }

  void check(const SourceTotal &Total, const Path &At) {
    id(Total.Worst, Coroutines, At.field("coroutine"));
  }

  void check(const Slot &Place, const Path &At) {
    ids(Place.Occupants, Variables, At.field("occupants"));
    each(Place.Reasons, At, "reasons");
  }

  void check(const StoreReason &Reason, const Path &At) {
    id(Reason.Occupant, Variables, At.field("variable"));
    ids(Reason.States, States, At.field("states"));
    id(Reason.Borrower, Variables, At.field("borrower"));
  }

  void check(const GraphEdge &Call, const Path &At) {
    id(Call.Caller, Coroutines, At.field("caller"));
    id(Call.Callee, Coroutines, At.field("callee"));
  }

  void check(const EntryPoint &Entry, const Path &At) {
    ids(Entry.Chain, Coroutines, At.field("chain"));
  }

  template <typename T>
  void each(const std::vector<T> &Elements, const Path &At, const char *Key) {
    for (auto [Index, Element] : llvm::enumerate(Elements))
      check(Element, At.element(Key, Index));
  }

  void id(std::optional<unsigned> Id, IdRange Range, const Path &At) {
    if (Id && *Id >= Range.Count)
      fail(At, llvm::formatv("{0} {1} is out of range: there are {2}",
                             Range.Noun, *Id, Range.Count));
  }

  void ids(const std::vector<unsigned> &Ids, IdRange Range, const Path &At) {
    for (unsigned Id : Ids)
      id(Id, Range, At);
  }

  void fail(const Path &At, const std::string &Problem) {
    if (!Failure)
      Failure = At.str() + ": " + Problem;
  }

  IdRange Coroutines{"coroutine"};
  IdRange Variables{"variable"};
  IdRange States{"state"};
  IdRange Slots{"slot"};
};

} // namespace

llvm::Error validateIds(const Result &Document) {
  IdChecker Checker;
  Checker.check(Document, Path());
  if (Checker.Failure)
    return llvm::createStringError(*Checker.Failure);
  return llvm::Error::success();
}

} // namespace awaitlens
