#include "Flow/Place.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

llvm::ArrayRef<Name> Place::steps() const {
  return {Path.data(), size_t(llvm::find(Path, Name::None) - Path.begin())};
}

Place Place::then(Name Step) const {
  assert(Step != Name::None && "that would end the path");
  constexpr size_t MostPointees = 2;
  if (isBeyond())
    return *this;
  size_t Depth = steps().size();
  // One place stands for all the further nodes of a list or a tree.
  bool MayRecur =
      Depth > 0 && (Step == Name::Owned ? isField(Path[Depth - 1])
                                        : Step == Name::Pointee &&
                                              Path[Depth - 1] == Name::Link);
  for (size_t Earlier = 1; MayRecur && Earlier < Depth; ++Earlier)
    if (Path[Earlier - 1] == Path[Depth - 1] && Path[Earlier] == Step)
      return prefix(Earlier + 1);
  bool IsFull = Depth + 1 == Path.size();
  bool IsTooFar =
      Step == Name::Beyond ||
      (Step == Name::Pointee && (IsFull || distance() == MostPointees));
  Place Result = IsTooFar ? object() : *this;
  if (IsTooFar || !IsFull)
    Result.Path[Result.steps().size()] = IsTooFar ? Name::Beyond : Step;
  return Result;
}

size_t Place::distance() const {
  return llvm::count(Path, Name::Pointee) + isBeyond();
}

Place Place::prefix(size_t Depth) const {
  Place Result = *this;
  std::fill(Result.Path.begin() + Depth, Result.Path.end(), Name::None);
  return Result;
}

Place Place::yielded() const {
  assert(Kind == Root::Task && "only a task yields");
  Place Result = root();
  Result.Kind = Root::Yielded;
  return Result;
}

bool Place::startsWith(const Place &Start) const {
  return prefix(Start.steps().size()) == Start;
}

bool Place::contains(const Place &Inner) const {
  return Inner.startsWith(*this) &&
         !llvm::is_contained(Inner.steps().drop_front(steps().size()),
                             Name::Pointee);
}

bool Place::owns(const Place &Inner) const {
  return contains(Inner) &&
         llvm::is_contained(Inner.steps().drop_front(steps().size()),
                            Name::Owned);
}

Place Place::object() const {
  size_t Depth = steps().size();
  while (Depth > 0 && Path[Depth - 1] != Name::Pointee)
    --Depth;
  return prefix(Depth);
}

Place Place::owner() const {
  for (size_t Depth = object().steps().size(); Depth < Path.size(); ++Depth)
    if (Path[Depth] == Name::Owned)
      return prefix(Depth);
  return *this;
}

Place Place::innermostOwner() const {
  for (size_t Depth = steps().size(); Depth > object().steps().size(); --Depth)
    if (Path[Depth - 1] == Name::Owned)
      return prefix(Depth - 1);
  return *this;
}

bool Place::isOneObject() const {
  return !IsOlder && !isBeyond() && !llvm::is_contained(steps(), Name::Owned) &&
         !llvm::is_contained(object().steps(), Name::Link);
}

Name Place::sharedName() const {
  if (steps().empty())
    return Kind == Root::Global ? Key : Name::None;
  return isField(steps().back()) ? steps().back() : Name::None;
}

} // namespace awaitlens::flow
