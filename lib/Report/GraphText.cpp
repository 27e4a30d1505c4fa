#include "Report/GraphText.h"

#include "Report/Audit.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

std::string placeOf(const Location &Where) {
  return Where.File + ":" + std::to_string(Where.Line);
}

std::string allocatorOf(const Coroutine &Coro) {
  return Coro.Allocator == AllocatorKind::Promise ? "the promise's operator new"
                                                  : "the global operator new";
}

bool allocates(const Coroutine &Coro) {
  return !Coro.Layout || Coro.Layout->Allocated;
}

std::string describePeak(const EntryPoint &Entry) {
  if (Entry.Chain.empty())
    return "unknown, because no analysed unit defines it";
  std::string Cost = (Entry.Estimated ? "an estimated " : "") +
                     countOf(Entry.PeakBytes, "byte") + " in " +
                     countOf(Entry.Allocations, "allocation");
  if (Entry.Unbounded)
    return "no bound, because of recursion; without it " + Cost;
  if (Entry.LowerBound)
    return "at least " + Cost + " (a lower bound: a callee is unknown)";
  return Cost;
}

class GraphWriter {
public:
  GraphWriter(const Result &Document, llvm::raw_ostream &OS)
      : Coroutines(Document.Coroutines), Graph(Document.Graph), OS(OS),
        Calls(Coroutines.size()) {
    for (const GraphEdge &Edge : Graph.Edges)
      Calls[Edge.Caller].push_back(&Edge);
  }

  void writeEntries() const {
    OS << (Graph.Entries.empty() ? "\nNo analysed code starts a coroutine.\n"
                                 : "\nEntry points, heaviest first:\n");
    for (const EntryPoint &Entry : Graph.Entries) {
      bool IsDirect = !Entry.Chain.empty() &&
                      Coroutines[Entry.Chain.front()].Name == Entry.Callee;
      OS << "\n  "
         << printable(shortenName(Entry.Caller) + " starts " +
                      shortenName(IsDirect
                                      ? Coroutines[Entry.Chain.front()].label()
                                      : Entry.Callee) +
                      " at " + placeOf(Entry.Where))
         << "\n    peak: " << describePeak(Entry) << '\n';
      writeChain(Entry);
    }
  }

  void writeCycles() const {
    if (!Graph.Cycles.empty())
      OS << "\nRecursive cycles, whose memory has no bound:\n\n";
    for (const std::vector<CoroutineId> &Cycle : Graph.Cycles) {
      std::vector<std::string> Names;
      Names.reserve(Cycle.size());
      for (CoroutineId Id : Cycle)
        Names.push_back(shortenName(Coroutines[Id].label()));
      writeWrapped(llvm::join(Names, ", "), 2, OS);
    }
  }

  void writeCalls() const {
    OS << "\nCoroutines and their calls:\n\n";
    for (auto [Caller, Edges] : llvm::zip(Coroutines, Calls)) {
      if (Caller.Library || !Caller.Instantiated)
        continue;
      OS << "  "
         << printable(shortenName(Caller.label()) + " at " +
                      placeOf(Caller.Where))
         << ": " << describeSize(Caller)
         << (allocates(Caller) ? " from " + allocatorOf(Caller)
                               : ", never allocated")
         << '\n';
      Table Lines("llll");
      for (const GraphEdge *Edge : Edges)
        Lines.add({Edge->Awaited ? "awaits" : "starts",
                   shortenName(Edge->CalleeName),
                   describePlace(Edge->Where, Caller), describeCall(*Edge)});
      Lines.write(OS, 4);
    }
  }

private:
  std::string describeCall(const GraphEdge &Edge) const {
    if (Edge.Elided)
      return "elided into the caller";
    if (Edge.Kind == CallKind::Ordinary)
      return "an ordinary function, with no frame";
    if (!Edge.Callee)
      return Edge.Kind == CallKind::Library
                 ? "a library's function, which is not followed"
                 : "unknown callee";
    const Coroutine &Callee = Coroutines[*Edge.Callee];
    std::string Text;
    if (Callee.Name != Edge.CalleeName || Edge.Targets > 1)
      Text = "reaches " + shortenName(Callee.label()) +
             (Edge.Targets > 1
                  ? ", the heaviest of " + std::to_string(Edge.Targets)
                  : "") +
             "; ";
    if (!allocates(Callee))
      return Text + "never allocated";
    return Text + "allocated" +
           (Edge.Obstacles.empty() ? ""
                                   : ": " + describeAllocation(Edge.Obstacles));
  }

  void writeChain(const EntryPoint &Entry) const {
    Table Links("rllll");
    for (auto [Depth, Id] : llvm::enumerate(Entry.Chain)) {
      const Coroutine &Link = Coroutines[Id];
      Links.add(
          {(isEstimate(Link) ? "~" : "") + std::to_string(frameSize(Link)),
           shortenName(Link.label(), 44), placeOf(Link.Where),
           llvm::binary_search(Entry.Elided, Depth) ? "elided into the caller"
           : allocates(Link) ? "from " + allocatorOf(Link)
                             : "never allocated",
           llvm::binary_search(Entry.Chosen, Depth)
               ? "(the heaviest target of its call)"
               : ""});
    }
    Links.write(OS, 6);
  }

  const std::vector<Coroutine> &Coroutines;
  const AwaitGraph &Graph;
  llvm::raw_ostream &OS;
  /// By caller.
  std::vector<std::vector<const GraphEdge *>> Calls;
};

} // namespace

void writeGraph(const Result &Document, llvm::raw_ostream &OS) {
  writeConditions(Document.Units, OS);
  if (Document.Coroutines.empty() && Document.Graph.Entries.empty()) {
    OS << "No coroutines.\n";
    return;
  }
  GraphWriter Writer(Document, OS);
  Writer.writeEntries();
  Writer.writeCycles();
  Writer.writeCalls();
}

} // namespace awaitlens
