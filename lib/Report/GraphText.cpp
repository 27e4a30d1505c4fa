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
      OS << "\n  "
         << printable(shortenName(Entry.Caller) + " starts " +
                      shortenName(Entry.Callee) + " at " + placeOf(Entry.Where))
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
        Names.push_back(shortenName(Coroutines[Id].Name));
      writeWrapped(llvm::join(Names, ", "), 2, OS);
    }
  }

  void writeCalls() const {
    OS << "\nCoroutines and their calls:\n\n";
    for (auto [Caller, Edges] : llvm::zip(Coroutines, Calls)) {
      if (Caller.Library || !Caller.Instantiated)
        continue;
      OS << "  "
         << printable(shortenName(Caller.Name) + " at " + placeOf(Caller.Where))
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
    if (!Edge.Callee)
      return "unknown callee";
    return allocates(Coroutines[*Edge.Callee]) ? "allocated"
                                               : "never allocated";
  }

  /// Where there are several calls, one that allocates is the heavier.
  bool isElided(CoroutineId Caller, CoroutineId Callee) const {
    return llvm::all_of(Calls[Caller], [&](const GraphEdge *Edge) {
      return Edge->Callee != Callee || !Edge->Awaited || Edge->Elided;
    });
  }

  /// Then the first frame is the one that the allocations leave out.
  bool startsElided(const EntryPoint &Entry) const {
    unsigned Below = 0;
    for (auto [Caller, Callee] :
         llvm::zip(Entry.Chain, llvm::drop_begin(Entry.Chain)))
      Below += allocates(Coroutines[Callee]) && !isElided(Caller, Callee);
    return allocates(Coroutines[Entry.Chain.front()]) &&
           Entry.Allocations == Below;
  }

  void writeChain(const EntryPoint &Entry) const {
    Table Links("rlll");
    for (auto [Depth, Id] : llvm::enumerate(Entry.Chain)) {
      const Coroutine &Link = Coroutines[Id];
      bool Elided =
          Depth ? isElided(Entry.Chain[Depth - 1], Id) : startsElided(Entry);
      Links.add(
          {(isEstimate(Link) ? "~" : "") + std::to_string(frameSize(Link)),
           shortenName(Link.Name, 44), placeOf(Link.Where),
           Elided            ? "elided into the caller"
           : allocates(Link) ? "from " + allocatorOf(Link)
                             : "never allocated"});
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
