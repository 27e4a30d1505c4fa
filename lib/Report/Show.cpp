#include "Report/Show.h"
#include "Report/Diagram.h"
#include "Report/FrameView.h"
#include "Report/Lowered.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Report/WasteText.h"
#include "Report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace awaitlens {
namespace {

constexpr size_t MostListed = 12;

/// The first unit that compiles Coro this way.
const Unit *unitOf(const Result &Document, const Coroutine &Coro) {
  for (const Unit &Each : Document.Units)
    if (Each.Tools && llvm::is_contained(Coro.Units, Each.File))
      return &Each;
  return nullptr;
}

std::string describeFrame(const Coroutine &Coro) {
  std::string Text = describeSize(Coro);
  if (!Coro.Layout)
    return "none: the template is " + Text;
  Text += ", aligned to " + std::to_string(Coro.Layout->Align);
  if (!Coro.Layout->Allocated)
    return Text + ", never allocated: every suspension was optimised away";
  return Text + (Coro.Allocator == AllocatorKind::Promise
                     ? ", from the promise's operator new"
                     : ", from the global operator new");
}

void addFrameFacts(const Coroutine &Coro, Table &Facts) {
  const Frame &Layout = *Coro.Layout;
  if (Layout.EstimateReason)
    Facts.add({"Estimate", *Layout.EstimateReason});
  Facts.add({"Floor", countOf(Layout.Floor, "byte") +
                          " if only what is live were stored; waste " +
                          countOf(Layout.waste(), "byte")});
  if (Layout.Largest)
    Facts.add({"Largest", describeShare(*Layout.Largest, Coro) + ", " +
                              countOf(Layout.Largest->Bytes, "byte")});
  if (Coro.Stack)
    Facts.add({"Stack", describeStack(*Coro.Stack)});
  if (Coro.Budget)
    Facts.add({"Limit", countOf(*Coro.Budget, "byte") +
                            (Layout.Size > *Coro.Budget ? ", exceeded" : "")});
}

void writeSummary(const Result &Document, const Coroutine &Coro,
                  llvm::raw_ostream &OS) {
  OS << printable(shortenName(fullLabel(Coro), 100)) << '\n';
  Table Facts("ll");
  Facts.add({"Defined", toString(Coro.Where)});
  std::string Task = shortenName(Coro.ReturnType, 70);
  if (Coro.Start != StartKind::Unknown)
    Task += Coro.Start == StartKind::Lazy ? ", which starts lazily"
                                          : ", which starts eagerly";
  Facts.add({"Returns", Task});
  Facts.add({"Frame", describeFrame(Coro)});
  if (Coro.Layout)
    addFrameFacts(Coro, Facts);
  if (Coro.Instantiated)
    Facts.add({"Borrows", Coro.SelfReferential
                              ? "self-referential: it points into its own frame"
                              : "none into its own frame"});
  if (const Unit *Compiled = unitOf(Document, Coro)) {
    Facts.add({"Compiler", describeToolchain(*Compiled->Tools)});
    for (const std::string &Text : Compiled->Notes)
      Facts.add({"Note", Text});
  }
  Facts.write(OS, 2);
}

/// Where resuming leads, as in "1, 2 (exception: 3)".
std::string describeSuccessors(const Coroutine &Coro, StateId From) {
  std::vector<StateId> Resumed;
  std::vector<StateId> Thrown;
  bool Ends = false;
  for (const Edge &Step : Coro.Edges) {
    if (Step.From != From || Step.Kind == EdgeKind::Destroy)
      continue;
    if (Step.To)
      (Step.Kind == EdgeKind::Resume ? Resumed : Thrown).push_back(*Step.To);
    else
      Ends = true;
  }
  std::string Text =
      Resumed.empty() ? (Ends ? "end" : "-") : describeIds(Resumed);
  return Thrown.empty() ? Text : Text + " (throw: " + describeIds(Thrown) + ")";
}

void writeStates(const Coroutine &Coro, llvm::raw_ostream &OS) {
  if (Coro.States.empty())
    return;
  OS << "\nStates\n";
  Table States("rrrlll");
  States.add({"#", "Line", "Live bytes", "", "Next", "Suspends at"});
  for (auto [Id, Suspension] : llvm::enumerate(Coro.States)) {
    bool Heaviest = Coro.Layout && Coro.Layout->HeaviestState == Id;
    States.add(
        {std::to_string(Id), std::to_string(Suspension.Where.Line),
         Suspension.NeverSuspends ? "-" : std::to_string(Suspension.LiveBytes),
         Heaviest ? "heaviest" : "", describeSuccessors(Coro, Id),
         describeState(Suspension, 64) +
             (Suspension.NeverSuspends ? " (never suspends)" : "")});
  }
  States.write(OS, 2);
}

void writeBorrows(const Coroutine &Coro, llvm::raw_ostream &OS) {
  std::map<std::pair<VariableId, VariableId>, std::vector<StateId>> Borrows;
  for (auto [Id, Suspension] : llvm::enumerate(Coro.States))
    for (const SelfBorrow &Borrow : Suspension.Borrows)
      Borrows[{Borrow.Target, Borrow.Borrower}].push_back(Id);
  if (Borrows.empty())
    return;
  OS << "\nSelf-borrows (no bug in themselves: a frame never moves)\n";
  Table Lines("lll");
  for (const auto &[Pair, Ids] : Borrows)
    Lines.add({describeVariable(Coro.Variables[Pair.second], 56),
               "-> " + describeVariable(Coro.Variables[Pair.first], 36),
               "in " + describeStates(Ids)});
  Lines.write(OS, 2);
}

std::string describeElision(const CoroutineCall &Call) {
  if (Call.Elided)
    return "elided into this frame";
  if (Call.Kind == CallKind::Ordinary)
    return "an ordinary function, with no frame";
  return Call.Obstacles.empty()
             ? "not elided"
             : "not elided: " + describeAllocation(Call.Obstacles);
}

void writeCalls(const Coroutine &Coro, llvm::raw_ostream &OS) {
  if (Coro.Calls.empty())
    return;
  OS << "\nCoroutines that it calls\n";
  Table Lines("llll");
  for (const CoroutineCall &Call : Coro.Calls)
    Lines.add({shortenName(Call.Name, 48), describePlace(Call.Where, Coro),
               Call.AwaitedAt ? "awaited in " + describeStates(*Call.AwaitedAt)
                              : "not awaited here",
               describeElision(Call)});
  Lines.write(OS, 2);
}

void writeVariants(const Result &Document, const Coroutine &Coro,
                   llvm::raw_ostream &OS) {
  if (Coro.Variants.empty())
    return;
  OS << "\nUnits disagree on this frame; the first is shown above\n";
  Table Lines("rll");
  auto Add = [&](const Coroutine &Each) {
    const Unit *Compiled = unitOf(Document, Each);
    std::string Units = Each.Units.empty() ? "" : Each.Units.front();
    if (Each.Units.size() > 1)
      Units += " and " + countOf(Each.Units.size() - 1, "other unit");
    Lines.add({describeSize(Each),
               Compiled ? Compiled->Tools->Optimization : "", Units});
  };
  Add(Coro);
  llvm::for_each(Coro.Variants, Add);
  Lines.write(OS, 2);
}

void writeInstantiations(llvm::ArrayRef<const Coroutine *> All,
                         llvm::raw_ostream &OS) {
  if (All.size() < 2)
    return;
  OS << "\nThis is the largest of " << All.size()
     << " instantiations; name another with its arguments, or by its symbol\n";
  Table Lines("rl");
  for (const Coroutine *Each : All.take_front(MostListed))
    Lines.add({describeSize(*Each), shortenName(fullLabel(*Each), 90)});
  if (All.size() > MostListed)
    Lines.add({"", "..."});
  Lines.write(OS, 2);
}

void writeText(const Result &Document, llvm::ArrayRef<const Coroutine *> All,
               llvm::raw_ostream &OS) {
  const Coroutine &Coro = *All.front();
  writeSummary(Document, Coro, OS);
  if (Coro.Layout)
    writeCauses(Coro, OS);
  writeStates(Coro, OS);
  if (Coro.Layout)
    writeFrameView(Coro, OS);
  writeBorrows(Coro, OS);
  writeCalls(Coro, OS);
  writeVariants(Document, Coro, OS);
  writeInstantiations(All, OS);
}

} // namespace

llvm::Error writeShow(const Result &Document, llvm::StringRef Query,
                      ShowFormat Format, llvm::raw_ostream &OS) {
  auto Found = findCoroutine(Document, Query);
  if (!Found)
    return Found.takeError();
  const Coroutine &Largest = *Found->front();
  if (Format == ShowFormat::Text)
    writeText(Document, *Found, OS);
  else if (Format == ShowFormat::Lowered)
    OS << loweredText(Largest);
  else if (Format == ShowFormat::Dot)
    writeDot(Largest, OS);
  else
    writeMermaid(Largest, OS);
  return llvm::Error::success();
}

} // namespace awaitlens
