#include "Layout/Gcc/FindFrame.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <map>
#include <set>

using namespace llvm;

namespace awaitlens {
namespace {

/// The name with its template arguments. The two compilers number lambdas and
/// place ABI tags differently, so those are left out.
std::string comparableName(const std::string &Symbol) {
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Symbol.c_str()))
    return Symbol;
  std::unique_ptr<char, decltype(&std::free)> Printed(
      Demangler.getFunctionName(nullptr, nullptr), std::free);
  std::string Name = Printed ? Printed.get() : Symbol;
  static const Regex Unstable(
      R"(\$_[0-9]+|\[abi:[^]]*]|'lambda[0-9]*'(<[^(]*>)?\(([^()]|\([^()]*\))*\))");
  while (Unstable.match(Name))
    Name = Unstable.sub("", Name);
  return Name;
}

/// Such a symbol may mean one lambda to Clang, and another to GCC.
bool namesLambda(const std::string &Symbol) {
  return StringRef(Symbol).contains("$_") ||
         StringRef(demangle(Symbol)).contains("'lambda");
}

/// How many variables have a field of their name and size, and of their size.
std::pair<unsigned, unsigned> agreement(const Coroutine &Owner,
                                        const DwarfFrame &Frame) {
  unsigned Named = 0, Sized = 0;
  std::multiset<uint64_t> Sizes;
  for (const DwarfField &Field : Frame.Fields)
    Sizes.insert(Field.Size);
  for (const Variable &Each : Owner.Variables) {
    Sized += !Sizes.extract(Each.Size).empty();
    Named += any_of(Frame.Fields, [&](const DwarfField &Field) {
      return Field.Size == Each.Size &&
             StringRef(Field.Name).starts_with(Each.Name);
    });
  }
  return {Named, Sized};
}

/// GCC puts a frame at the end of the body, but in a template at the start of a
/// lambda.
unsigned closeness(const Coroutine &Owner, const DwarfFrame &Frame) {
  unsigned Closest = 0;
  for (const Location &Each : {Owner.Where, Owner.End})
    if (Each.Line == Frame.Line)
      Closest = std::max(Closest, Each.Column == Frame.Column ? 2U : 1U);
  return Closest;
}

/// The coroutines of one file, as each compiler has them.
struct Place {
  std::vector<size_t> Owners;
  std::vector<const DwarfFrame *> Frames;
};

/// The most alike pair first. Both compilers number lambdas in the order of the
/// source, which decides among equals.
void pairUp(Place &Here, const std::vector<const Coroutine *> &Owners,
            std::vector<const DwarfFrame *> &Found) {
  auto InNumberOrder = [](StringRef Left, StringRef Right) {
    // GCC's first lambda has no number, and '_' sorts after the digits.
    return std::pair(Left.size(), Left) < std::pair(Right.size(), Right);
  };
  std::ranges::sort(Here.Owners, InNumberOrder,
                    [&](size_t Id) -> StringRef { return Owners[Id]->Symbol; });
  std::ranges::sort(Here.Frames, InNumberOrder, &DwarfFrame::Symbol);
  struct Pair {
    std::tuple<unsigned, bool, std::pair<unsigned, unsigned>> Likeness;
    size_t Owner;
    const DwarfFrame *Frame;
  };
  std::multimap<unsigned, std::pair<const DwarfFrame *, std::string>> ByLine;
  for (const DwarfFrame *Frame : Here.Frames)
    ByLine.insert({Frame->Line, {Frame, comparableName(Frame->Symbol)}});
  std::vector<Pair> Pairs;
  for (size_t Id : Here.Owners) {
    const Coroutine &Owner = *Owners[Id];
    std::string Own = comparableName(Owner.Symbol);
    unsigned First = Owner.Where.File == Owner.End.File
                         ? std::min(Owner.Where.Line, Owner.End.Line)
                         : Owner.End.Line;
    for (const auto &[Frame, Name] : make_second_range(make_range(
             ByLine.lower_bound(First), ByLine.upper_bound(Owner.End.Line))))
      Pairs.push_back(
          {{closeness(Owner, *Frame), Name == Own, agreement(Owner, *Frame)},
           Id,
           Frame});
  }
  std::ranges::stable_sort(Pairs, std::greater(), &Pair::Likeness);
  std::set<const DwarfFrame *> Taken;
  for (const Pair &Each : Pairs)
    if (!Found[Each.Owner] && Taken.insert(Each.Frame).second)
      Found[Each.Owner] = Each.Frame;
}

} // namespace

std::vector<const DwarfFrame *>
findFrames(const std::vector<const Coroutine *> &Owners,
           const std::vector<DwarfFrame> &Frames) {
  std::multimap<StringRef, const DwarfFrame *> BySymbol;
  for (const DwarfFrame &Each : Frames)
    BySymbol.emplace(Each.Symbol, &Each);
  std::vector<const DwarfFrame *> Found(Owners.size());
  std::map<StringRef, Place> Places;
  for (auto [Id, Owner] : enumerate(Owners)) {
    if (!Owner->Instantiated)
      continue;
    if (BySymbol.contains(Owner->Symbol) && !namesLambda(Owner->Symbol))
      Found[Id] = BySymbol.extract(Owner->Symbol).mapped();
    else
      Places[sys::path::filename(Owner->End.File)].Owners.push_back(Id);
  }
  for (const DwarfFrame *Each : make_second_range(BySymbol))
    Places[Each->FileName].Frames.push_back(Each);
  for (Place &Each : make_second_range(Places))
    if (!Each.Owners.empty())
      pairUp(Each, Owners, Found);
  return Found;
}

} // namespace awaitlens
