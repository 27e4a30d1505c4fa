// What library code does, stated as data where it is too deep to infer.
#ifndef AWAITLENS_MODEL_LIBRARYMODELS_H
#define AWAITLENS_MODEL_LIBRARYMODELS_H

#include "Model/Names.h"
#include <array>
#include <string>
#include <vector>

namespace awaitlens {

/// What a function does with one of its arguments.
enum class Effect {
  Joins,
  Detaches,
  Returns,
  Borrows,
  Stores,
  Calls,
  Drops,
  Posts,
  Waits,
  Finishes
};
constexpr auto spellings(Effect) {
  return std::array{"joins", "detaches", "returns", "borrows", "stores",
                    "calls", "drops",    "posts",   "waits",   "finishes"};
}

enum class FunctionTrait { Drains, Locks, Unlocks, Opaque };
constexpr auto spellings(FunctionTrait) {
  return std::array{"drains", "locks", "unlocks", "opaque"};
}

enum class TypeTrait {
  Owner,
  View,
  LockGuard,
  ThreadBound,
  Signal,
  LazyTask,
  EagerTask
};
constexpr auto spellings(TypeTrait) {
  return std::array{"owner",  "view",      "lock-guard", "thread-bound",
                    "signal", "lazy-task", "eager-task"};
}

struct ArgumentEffect {
  static constexpr int This = -1;
  static constexpr int All = -2;

  Effect Kind = Effect::Joins;
  /// A position from 0, This or All.
  int Argument = 0;
};

struct FunctionModel {
  /// Globs over qualified names, without template arguments.
  std::vector<std::string> Names;
  std::vector<ArgumentEffect> Effects;
  std::vector<FunctionTrait> Traits;
  bool IsBuiltin = false;
};

struct TypeModel {
  std::vector<std::string> Names;
  std::vector<TypeTrait> Traits;
};

/// Where several models match a name, the last one wins.
struct LibraryModels {
  std::vector<FunctionModel> Functions;
  std::vector<TypeModel> Types;
};

} // namespace awaitlens

#endif
