#include "Flow/Place.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

llvm::ArrayRef<Name> Place::steps() const {
  return {Path.data(), size_t(llvm::find(Path, Name::None) - Path.begin())};
}

Place Place::then(Name Step) const {
  assert(Step != Name::None && "that would end the path");
  constexpr int MostPointees = 2;
  size_t Depth = steps().size();
  // One place stands for all the further nodes of a list or a tree.
  bool MayRecur =
      Depth > 0 && (Step == Name::Owned ? Path[Depth - 1] > Name::Owned
                                        : Step == Name::Pointee &&
                                              Path[Depth - 1] == Name::Link);
  for (size_t Earlier = 1; MayRecur && Earlier < Depth; ++Earlier)
    if (Path[Earlier - 1] == Path[Depth - 1] && Path[Earlier] == Step)
      return prefix(Earlier + 1);
  Place Result = *this;
  if (Depth < Path.size() && (Step != Name::Pointee ||
                              llvm::count(Path, Name::Pointee) < MostPointees))
    Result.Path[Depth] = Step;
  return Result;
}

Place Place::prefix(size_t Depth) const {
  Place Result = *this;
  std::fill(Result.Path.begin() + Depth, Result.Path.end(), Name::None);
  return Result;
}

bool Place::contains(const Place &Inner) const {
  return Inner.prefix(steps().size()) == *this &&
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

Name Place::slot() const {
  for (Name Step : steps().drop_front(object().steps().size()))
    if (Step != Name::Owned)
      return Step;
  return Name::None;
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
  return !llvm::is_contained(steps(), Name::Owned) &&
         !llvm::is_contained(object().steps(), Name::Link);
}

Name Place::sharedName() const {
  if (steps().empty())
    return Kind == Root::Global ? Key : Name::None;
  return steps().back() > Name::Owned ? steps().back() : Name::None;
}

} // namespace awaitlens::flow
