#include "Sizes/Matching.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <set>

namespace awaitlens {
namespace {

/// Coroutines with equal keys may be the same one. An empty key matches none.
using Key = std::vector<std::string>;

/// A lambda's number is part of symbols, and changes when one is added above.
bool hasStableSymbol(const Coroutine &Subject) {
  return !Subject.Symbol.empty() && Subject.Kind != CoroutineKind::Lambda &&
         !llvm::StringRef(Subject.FullName).contains("(lambda") &&
         !llvm::StringRef(Subject.Symbol).contains("$_");
}

Key bySymbol(const Coroutine &Subject) {
  return hasStableSymbol(Subject) ? Key{Subject.Symbol, Subject.Where.File}
                                  : Key{};
}
Key byNameInFile(const Coroutine &Subject) {
  return {Subject.Name, Subject.Where.File};
}
Key byName(const Coroutine &Subject) { return {Subject.Name}; }

/// What tells two lambdas of one function, or two overloads, apart.
std::set<std::string> traitsOf(const Coroutine &Subject) {
  std::set<std::string> Traits{withoutPositions(Subject.FullName)};
  for (const Variable &Each : Subject.Variables)
    if (Each.Kind == VariableKind::Local ||
        Each.Kind == VariableKind::Parameter) {
      Traits.insert(Each.Name);
      Traits.insert(Each.Name + ": " + withoutPositions(Each.Type));
    }
  for (const State &Each : Subject.States)
    Traits.insert("await " + Each.Awaited);
  if (Subject.Layout)
    Traits.insert("size " + std::to_string(Subject.Layout->Size));
  return Traits;
}

double similarity(const std::set<std::string> &A,
                  const std::set<std::string> &B) {
  double Shared =
      llvm::count_if(A, [&](const std::string &T) { return B.contains(T); });
  return Shared / (A.size() + B.size() - Shared);
}

class Matcher {
public:
  Matcher(const std::vector<Coroutine> &Old, const std::vector<Coroutine> &New)
      : Old(Old), New(New), Taken(Old.size()), Matches(New.size()) {}

  void matchBy(Key (*KeyOf)(const Coroutine &)) {
    std::map<Key, Group> Groups;
    for (auto [Id, Each] : llvm::enumerate(Old))
      if (!Taken[Id])
        Groups[KeyOf(Each)].Old.push_back(Id);
    for (auto [Id, Each] : llvm::enumerate(New))
      if (!Matches[Id])
        Groups[KeyOf(Each)].New.push_back(Id);
    Groups.erase(Key{});
    for (Group &Each : llvm::make_second_range(Groups))
      pairUp(Each);
  }

  std::vector<std::optional<CoroutineId>> take() { return std::move(Matches); }

private:
  struct Group {
    std::vector<CoroutineId> Old, New;
  };

  static void sortBySource(std::vector<CoroutineId> &Ids,
                           const std::vector<Coroutine> &All) {
    llvm::sort(Ids, [&](CoroutineId A, CoroutineId B) {
      return std::tie(All[A].Where, All[A].Symbol, A) <
             std::tie(All[B].Where, All[B].Symbol, B);
    });
  }

  /// The most alike pair first; among equals, in source order.
  void pairUp(Group &Members) {
    sortBySource(Members.Old, Old);
    sortBySource(Members.New, New);
    std::vector<std::set<std::string>> OldTraits;
    OldTraits.reserve(Members.Old.size());
    for (CoroutineId Id : Members.Old)
      OldTraits.push_back(traitsOf(Old[Id]));
    struct Pair {
      double Score;
      CoroutineId Old, New;
    };
    std::vector<Pair> Pairs;
    for (CoroutineId NewId : Members.New) {
      std::set<std::string> Traits = traitsOf(New[NewId]);
      for (auto [OldId, Known] : llvm::zip(Members.Old, OldTraits))
        Pairs.push_back({similarity(Known, Traits), OldId, NewId});
    }
    llvm::stable_sort(
        Pairs, [](const Pair &A, const Pair &B) { return A.Score > B.Score; });
    for (const Pair &Each : Pairs)
      if (!Taken[Each.Old] && !Matches[Each.New]) {
        Taken[Each.Old] = true;
        Matches[Each.New] = Each.Old;
      }
  }

  const std::vector<Coroutine> &Old, &New;
  std::vector<bool> Taken;
  std::vector<std::optional<CoroutineId>> Matches;
};

} // namespace

std::vector<std::optional<CoroutineId>>
matchCoroutines(const std::vector<Coroutine> &Old,
                const std::vector<Coroutine> &New) {
  Matcher Pairs(Old, New);
  for (auto *KeyOf : {bySymbol, byNameInFile, byName})
    Pairs.matchBy(KeyOf);
  return Pairs.take();
}

std::string withoutPositions(std::string_view Name) {
  std::string Plain;
  for (llvm::StringRef Rest = Name; !Rest.empty();) {
    llvm::StringRef After = Rest;
    unsigned Number = 0;
    if (After.consume_front(":") && !After.consumeInteger(10, Number) &&
        After.consume_front(":") && !After.consumeInteger(10, Number)) {
      Rest = After;
      continue;
    }
    Plain += Rest.front();
    Rest = Rest.drop_front();
  }
  return Plain;
}

} // namespace awaitlens
