#include "Layout/MatchCells.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// LLVM makes a name unique by appending a number.
StringRef withoutNumber(StringRef Name) { return Name.rtrim("0123456789"); }

bool isNumbered(StringRef Name, StringRef Base) {
  return Name.consume_front(Base) && all_of(Name, isDigit) &&
         (Name.empty() || !Base.empty());
}

bool sameType(const Cell &Storage, const SourceObject &Object) {
  return Storage.Size == Object.Size &&
         (Storage.TypeName.empty() ||
          StringRef(Storage.TypeName).contains(Object.ClassName));
}

bool mayHold(const Cell &Storage, ObjectKind Temporary) {
  StringRef Name = withoutNumber(Storage.Name);
  if (Name == "ref.tmp")
    return Temporary == ObjectKind::Materialised;
  if (Name == "agg.tmp")
    return Temporary != ObjectKind::Materialised;
  if (Name == "byval-temp" || Name == "indirect-arg-temp")
    return Temporary == ObjectKind::Argument;
  return Temporary == ObjectKind::Unbound &&
         is_contained({"agg.tmp.ensured", "coerce", "tmp", ".compoundliteral"},
                      Name);
}

/// How well the positions agree. 0 means not at all.
unsigned agreement(const Cell &Storage, const SourceObject &Temporary) {
  auto Creates = [&](Point Where) {
    return is_contained(Temporary.Creation, Where);
  };
  unsigned Score = Creates(Storage.LifetimeStart) ? 8 : 0;
  if (!Storage.Uses.empty() && Creates(Storage.Uses.front()))
    Score += 4;
  if (any_of(Storage.Uses, Creates))
    Score += 2;
  return Score + is_contained(Storage.Uses, Temporary.Consumer);
}

class Matcher {
public:
  explicit Matcher(const FunctionSyntax &Source) {
    for (const SourceObject &Each : Source.Objects) {
      if (Each.Kind == ObjectKind::This || Each.Kind == ObjectKind::Parameter) {
        Parameters.push_back(&Each);
      } else if (Each.Kind == ObjectKind::Declared) {
        Variables[withoutNumber(Each.Name)].push_back(&Each);
      } else {
        for (Point Where : Each.Creation)
          Temporaries[Where].push_back(&Each);
        Temporaries[Each.Consumer].push_back(&Each);
      }
    }
  }

  const SourceObject *take(const Cell &Storage) {
    const SourceObject *Found =
        Storage.Incoming ? parameter(Storage) : variable(Storage);
    // A parameter may arrive in pieces, or be copied to gain alignment.
    if (!Found && !Storage.Incoming && !Storage.HasLifetimeMarkers &&
        !Storage.Name.empty())
      Found = parameter(Storage);
    if (!Found)
      Found = temporary(Storage);
    Taken.insert(Found);
    return Found;
  }

private:
  const SourceObject *parameter(const Cell &Storage) const {
    auto [Name, Suffix] = StringRef(Storage.Name).split('.');
    if (!is_contained({"", "addr", "indirect_addr", "coerce"},
                      withoutNumber(Suffix)))
      return nullptr;
    // The members of a pack share a name, and come in order.
    for (const SourceObject *Each : Parameters)
      if (!Taken.contains(Each) && Name == Each->Name)
        return Each;
    for (const SourceObject *Each : Parameters)
      if (!Taken.contains(Each) && Suffix.empty() &&
          isNumbered(Name, Each->Name))
        return Each;
    return nullptr;
  }

  /// Of the variables with that name, the last declared before its first use.
  const SourceObject *variable(const Cell &Storage) const {
    auto Named = Variables.find(withoutNumber(Storage.Name));
    if (Named == Variables.end())
      return nullptr;
    Point First = Storage.LifetimeStart;
    if (!First && !Storage.Uses.empty())
      First = Storage.Uses.front();
    const SourceObject *Best = nullptr, *Only = nullptr;
    unsigned Possible = 0;
    for (const SourceObject *Each : Named->second) {
      if (Taken.contains(Each) || Each->Size != Storage.Size ||
          !isNumbered(Storage.Name, Each->Name))
        continue;
      if (!First)
        return Each;
      Only = Each;
      ++Possible;
      if (Each->Begin <= First && First <= Each->End &&
          (!Best || Best->Begin < Each->Begin))
        Best = Each;
    }
    return !Best && Possible == 1 && !Storage.Name.empty() ? Only : Best;
  }

  const SourceObject *temporary(const Cell &Storage) const {
    const SourceObject *Best = nullptr;
    unsigned BestScore = 0;
    auto Consider = [&](Point Where) {
      auto Near = Where ? Temporaries.find(Where) : Temporaries.end();
      if (Near == Temporaries.end())
        return;
      for (const SourceObject *Each : Near->second) {
        if (Taken.contains(Each) || !sameType(Storage, *Each) ||
            !mayHold(Storage, Each->Kind))
          continue;
        unsigned Score = agreement(Storage, *Each);
        if (Score > BestScore || (Best && Score == BestScore && Each < Best))
          std::tie(Best, BestScore) = std::pair(Each, Score);
      }
    };
    Consider(Storage.LifetimeStart);
    for_each(Storage.Uses, Consider);
    return Best;
  }

  std::vector<const SourceObject *> Parameters;
  StringMap<std::vector<const SourceObject *>> Variables;
  std::map<Point, std::vector<const SourceObject *>> Temporaries;
  DenseSet<const SourceObject *> Taken;
};

} // namespace

std::vector<const SourceObject *> matchCells(const std::vector<Cell> &Cells,
                                             const FunctionSyntax &Source) {
  Matcher Objects(Source);
  std::vector<const SourceObject *> Matches;
  Matches.reserve(Cells.size());
  for (const Cell &Each : Cells)
    Matches.push_back(Objects.take(Each));
  return Matches;
}

std::optional<std::string_view> purposeOf(const Cell &Bookkeeping) {
  return StringSwitch<std::optional<std::string_view>>(
             withoutNumber(Bookkeeping.Name))
      .Case("exn.slot", "the exception in flight")
      .Case("ehselector.slot", "the type of the exception in flight")
      .Case("cleanup.dest.slot", "where to go after the destructors")
      .Cases({"cleanup.cond", "cleanup.isactive", "gro.active", "nrvo"},
             "whether a destructor is due")
      .Case("cond-cleanup.save", "an object whose destructor may be due")
      .Case("resume.eh", "whether the initial await_resume threw")
      .Cases({"retval", "result.ptr", "agg.result"}, "the returned object")
      .Case("__promise", "the promise")
      .Case("arrayinit.endOfInit", "how much of an array is initialised")
      .Default(std::nullopt);
}

} // namespace awaitlens
