#include "Driver/Merger.h"

#include "Report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "Json/JsonMapping.h"

namespace awaitlens {
namespace {

template <typename T> void sortUnique(std::vector<T> &Values) {
  llvm::sort(Values);
  Values.erase(llvm::unique(Values), Values.end());
}

bool hasRealFrame(const Coroutine &Coro) {
  return Coro.Layout && !isEstimate(Coro);
}

/// Equal for two frames that hold the same things in the same places.
std::string shapeOf(const Coroutine &Coro) {
  std::string Shape;
  if (!Coro.Layout)
    return Shape;
  llvm::raw_string_ostream OS(Shape);
  const Frame &Layout = *Coro.Layout;
  OS << nameOf(Layout.Source) << Layout.Size << ' ' << Layout.Align << ' '
     << Layout.Allocated;
  for (const Slot &Each : Layout.Slots) {
    OS << '\n' << Each.Size << nameOf(Each.Kind);
    for (VariableId Id : Each.Occupants)
      OS << '\t' << Coro.Variables[Id].Name;
  }
  return Shape;
}

/// Two units that agree on a frame may still know different things about the
/// code, so one speaks for both: the first by name.
bool speaksBefore(Coroutine &Left, Coroutine &Right) {
  auto FirstUnit = [](const Coroutine &Coro) {
    return Coro.Units.empty() ? llvm::StringRef() : Coro.Units.front();
  };
  if (FirstUnit(Left) != FirstUnit(Right))
    return FirstUnit(Left) < FirstUnit(Right);
  auto Text = [](Coroutine Coro) {
    Coro.Units.clear();
    Coro.Budget.reset();
    std::string Json;
    llvm::raw_string_ostream OS(Json);
    writeAsJson(Coro, OS);
    return Json;
  };
  return Text(Left) < Text(Right);
}

Coroutine combine(std::map<std::string, Coroutine> ByShape) {
  std::vector<Coroutine> All;
  for (Coroutine &Each : llvm::make_second_range(ByShape))
    All.push_back(std::move(Each));
  // A unit that does not emit the coroutine has no say in its frame.
  if (llvm::any_of(All, hasRealFrame))
    std::erase_if(All, std::not_fn(hasRealFrame));
  std::ranges::stable_sort(All, std::greater(), frameSize);
  Coroutine Largest = std::move(All.front());
  Largest.Variants.assign(std::make_move_iterator(All.begin() + 1),
                          std::make_move_iterator(All.end()));
  return Largest;
}

} // namespace

void deduplicate(std::vector<Finding> &Findings) {
  llvm::sort(Findings);
  auto Key = [](const Finding &Each) {
    return std::tie(Each.Where, Each.Kind, Each.Subject);
  };
  Findings.erase(std::ranges::unique(Findings, {}, Key).begin(),
                 Findings.end());
}

void Merger::add(Result Part) {
  HasFrames &= Part.HasFrames;
  for (Coroutine &Each : Part.Coroutines) {
    if (Each.Units.empty() && Part.Units.size() == 1)
      Each.Units = {Part.Units.front().File};
    for (Coroutine &Variant : std::exchange(Each.Variants, {}))
      addLayout(std::move(Variant));
    addLayout(std::move(Each));
  }
  std::ranges::move(Part.Units, std::back_inserter(Units));
  Launches.insert(Part.Launches.begin(), Part.Launches.end());
  Routes.insert(Part.Routes.begin(), Part.Routes.end());
  Hidden.insert(Part.Hidden.begin(), Part.Hidden.end());
  Unchecked.insert(Part.Unchecked.begin(), Part.Unchecked.end());
  if (Part.MadeFrom && !MadeFrom)
    MadeFrom = Provenance{Part.MadeFrom->Release};
  if (Part.MadeFrom)
    MadeFrom->Sources.merge(Part.MadeFrom->Sources);
  for (Finding &Each : Part.Findings) {
    Each.Fingerprint.clear();
    Each.Concerns.reset();
    Findings.insert(std::move(Each));
  }
}

void Merger::addLayout(Coroutine Added) {
  sortUnique(Added.Units);
  auto [Entry, IsNew] =
      Layouts[{Added.Where, Added.Symbol}].try_emplace(shapeOf(Added));
  Coroutine &Known = Entry->second;
  if (IsNew || speaksBefore(Added, Known))
    std::swap(Known, Added);
  for (std::string &Name : Added.Units)
    if (auto Later = llvm::lower_bound(Known.Units, Name);
        Later == Known.Units.end() || *Later != Name)
      Known.Units.insert(Later, std::move(Name));
}

Result Merger::take() {
  Result Merged{.HasFrames = HasFrames,
                .Units = std::move(Units),
                .Hidden = {Hidden.begin(), Hidden.end()},
                .Unchecked = {Unchecked.begin(), Unchecked.end()},
                .MadeFrom = std::move(MadeFrom),
                .Routes = {Routes.begin(), Routes.end()}};
  sortUnique(Merged.Units);

  std::set<Location> Instantiated;
  for (const auto &[Where, Symbol] : llvm::make_first_range(Layouts))
    if (!Symbol.empty())
      Instantiated.insert(Where);
  for (auto &[Key, ByShape] : Layouts)
    if (!Key.second.empty() || !Instantiated.contains(Key.first))
      Merged.Coroutines.push_back(combine(std::move(ByShape)));
  std::ranges::stable_sort(Merged.Coroutines, std::greater(), frameSize);

  // Where one unit sees the callee's definition, that unit's launch stands.
  std::set<std::tuple<Location, std::string, std::string>> Resolved;
  for (const Launch &Each : Launches)
    if (!Each.Call.File.empty())
      Resolved.emplace(Each.Call.Where, Each.Caller, Each.Call.Symbol);
  for (const Launch &Each : Launches)
    if (!Each.Call.File.empty() ||
        !Resolved.contains({Each.Call.Where, Each.Caller, Each.Call.Symbol}))
      Merged.Launches.push_back(Each);

  Merged.Findings.assign(Findings.begin(), Findings.end());
  deduplicate(Merged.Findings);
  return Merged;
}

} // namespace awaitlens
