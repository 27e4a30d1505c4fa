#include "Lsp/DrawFrames.h"

#include "Lsp/DrawFindings.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "Json/JsonMapping.h"
#include <set>

namespace awaitlens {
namespace {

std::string lensTitle(const Result &Measured, const Coroutine &Coro) {
  if (!Coro.Layout)
    return describeSize(Coro);
  std::string Title = "frame: " + describeSize(Coro) +
                      ", waste: " + countOf(Coro.Layout->waste(), "byte");
  if (Coro.Instance)
    Title += ", for " + *Coro.Instance;
  if (llvm::any_of(Measured.Units, [](const Unit &Each) {
        return Each.Tools && Each.Tools->Substitute;
      }))
    Title += " (not by the build's compiler)";
  return validUtf8(Title);
}

std::string hintLabel(const State &Waiting) {
  if (Waiting.NeverSuspends)
    return "never suspends";
  uint64_t Dead = 0;
  for (const Holding &Held : Waiting.Holds)
    Dead += Held.Role == SlotRole::Dead ? Held.Bytes : 0;
  return "keeps " + countOf(Waiting.LiveBytes, "byte") +
         (Dead ? " + " + std::to_string(Dead) + " dead" : "");
}

std::string whyLive(const LiveVariable &Live, const Coroutine &Coro) {
  std::string Why =
      Live.Reason == LiveReason::Destructor ? "destroyed"
      : Live.Borrower && Live.Reason == LiveReason::Borrowed
          ? "used through " + describeVariable(Coro.Variables[*Live.Borrower])
          : "used";
  return Why + (Live.NeededAt ? " at " + describePlace(*Live.NeededAt, Coro)
                              : " later");
}

std::string describeAwait(const State &Waiting, const Coroutine &Coro) {
  Table Rows("lrll");
  auto Add = [&](std::string Role, VariableId Id, std::string Why) {
    const Variable &Var = Coro.Variables[Id];
    Rows.add({std::move(Role), countOf(Var.Size, "byte"), describeVariable(Var),
              std::move(Why)});
  };
  for (bool IsBorrowed : {false, true})
    for (const LiveVariable &Live : Waiting.Live)
      if (Live.Borrowed == IsBorrowed)
        Add(IsBorrowed ? "borrowed" : "live", Live.Id, whyLive(Live, Coro));
  for (VariableId Id : Waiting.Dead)
    Add("dead", Id,
        llvm::is_contained(
            llvm::map_range(Waiting.Holds, std::mem_fn(&Holding::Occupant)), Id)
            ? "stored all the same"
            : "not stored");
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS << printable(describeState(Waiting)) << ": " << hintLabel(Waiting) << '\n';
  if (!Waiting.NeverSuspends)
    Rows.write(OS, 2);
  return Text;
}

std::string describeStoring(const Variable &Var, const Coroutine &Coro) {
  std::string Name = printable(describeVariable(Var));
  if (!Var.StoredBytes)
    return Name + " takes no space in the frame\n";
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Reasons;
  for (const Slot &Place : Coro.Layout->Slots)
    for (const StoreReason &Reason : Place.Reasons) {
      if (Reason.Occupant != Var.Id)
        continue;
      std::vector<StateId> Lines;
      Lines.reserve(Reason.States.size());
      for (StateId Id : Reason.States)
        Lines.push_back(Coro.States[Id].Where.Line);
      Reasons.insert(
          "  " +
          (Lines.empty()
               ? ""
               : (llvm::all_equal(Lines) ? "across line " : "across lines ") +
                     describeIds(Lines) + ": ") +
          printable(Reason.Text) + '\n');
    }
  return Name + " takes " + countOf(Var.StoredBytes, "byte") +
         " of the frame\n" + llvm::join(Reasons, "");
}

void drawVariables(const Coroutine &Coro, const Document &Shown,
                   Drawing &Drawn) {
  // The first hover at a place counts, and a temporary may begin with a name.
  for (bool IsNamed : {true, false})
    for (const Variable &Var : Coro.Variables) {
      if (IsNamed ? Var.Kind != VariableKind::Parameter &&
                        Var.Kind != VariableKind::Local
                  : Var.Kind != VariableKind::Temporary || !Var.StoredBytes)
        continue;
      std::set<Location> Mentions = {Var.Where};
      if (IsNamed)
        Mentions.insert(Var.Uses.begin(), Var.Uses.end());
      std::string Text = describeStoring(Var, Coro);
      for (const Location &Where : Mentions) {
        lsp::Range Word = Shown.wordAt(Where);
        // A use may be implicit, or through a borrow.
        if (Where.File == Coro.Where.File &&
            (!IsNamed || Shown.text().compare(Shown.offsetOf(Word.start),
                                              Var.Name.size(), Var.Name) == 0))
          Drawn.Hovers.push_back({Word, Text});
      }
    }
}

} // namespace

std::vector<CoroutineId> coroutinesIn(const Result &Measured,
                                      const Document &Shown,
                                      const Places &Texts) {
  std::map<Location, CoroutineId> Largest;
  for (auto [Id, Each] : llvm::enumerate(Measured.Coroutines))
    if (Texts.isIn(Each.Where, Shown))
      Largest.try_emplace(Each.Where, Id);
  auto Ids = llvm::make_second_range(Largest);
  return {Ids.begin(), Ids.end()};
}

bool isWasteful(const Coroutine &Coro) {
  return Coro.Layout && !isEstimate(Coro) && Coro.Layout->Allocated &&
         Coro.Layout->waste() >= SmallestTarget;
}

void drawFrame(const Result &Measured, CoroutineId Id, const Document &Shown,
               Drawing &Drawn) {
  const Coroutine &Coro = Measured.Coroutines[Id];
  lsp::Range Name = Shown.wordAt(Coro.Where);
  json::Object Command{{"title", lensTitle(Measured, Coro)},
                       {"command", ReportCommand},
                       {"arguments", json::Array{Shown.Uri, Id}}};
  Drawn.Lenses.push_back(
      {Name, json::Object{{"range", Name}, {"command", std::move(Command)}}});
  if (!Coro.Layout)
    return;
  for (const State &Each : Coro.States) {
    if (Each.Kind == StateKind::Initial || Each.Kind == StateKind::Final ||
        Each.Where.File != Coro.Where.File)
      continue;
    lsp::Range Keyword = Shown.wordAt(Each.Where);
    Drawn.Hints.push_back({Keyword, json::Object{{"position", Keyword.end},
                                                 {"label", hintLabel(Each)},
                                                 {"paddingLeft", true}}});
    Drawn.Hovers.push_back({Keyword, describeAwait(Each, Coro)});
  }
  drawVariables(Coro, Shown, Drawn);
  if (!isWasteful(Coro))
    return;
  Drawn.Prospects.push_back({Name});
  for (const WasteCause &Cause : Coro.Layout->Causes)
    for (VariableId Var : Cause.Variables)
      if (const Location &Where = Coro.Variables[Var].Where;
          Where.File == Coro.Where.File)
        Drawn.Prospects.push_back({Shown.wordAt(Where)});
}

void drawShrinking(const FramePlan &Plan, const Coroutine &Coro,
                   const Document &Shown, Drawing &Drawn) {
  lsp::Range Body(Shown.positionOf(Coro.Where), Shown.positionOf(Coro.End));
  // Each edit was measured on top of those before it, and so includes them.
  std::vector<const Edit *> SoFar;
  std::set<std::string> Concerns;
  if (!isCxxSource(Shown.Path))
    Concerns.insert("it is in a header, and was tried in one unit");
  for (const MeasuredEdit &Each : Plan.Edits) {
    SoFar.push_back(&Each.Change);
    Concerns.insert(Each.Change.Concerns.begin(), Each.Change.Concerns.end());
    if (Each.After >= Plan.Before)
      continue;
    std::vector<lsp::TextEdit> Edits;
    for (const auto &[File, InFile] : replacementsByFile(SoFar))
      for (const auto &[Old, Text] : InFile)
        Edits.push_back(
            {{Shown.positionOf(Old.Begin), Shown.positionOf(Old.End)}, Text});
    std::string Title = "Save " + countOf(Plan.Before - Each.After, "byte") +
                        ": " + Each.Change.Description;
    if (SoFar.size() > 1)
      Title += ", with " + countOf(SoFar.size() - 1, "edit") + " above";
    if (!Concerns.empty())
      Title += " (to review: " + llvm::join(Concerns, "; ") + ")";
    Drawn.Actions.push_back(
        {Body, codeAction(Title, "refactor.rewrite", {{Shown.Uri, Edits}})});
  }
}

} // namespace awaitlens
