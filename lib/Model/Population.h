// How many frames a process had, by the coroutines and states of a result.
#ifndef AWAITLENS_MODEL_POPULATION_H
#define AWAITLENS_MODEL_POPULATION_H

#include "Model/Result.h"

namespace awaitlens {

struct CountedCoroutine {
  CoroutineId Id = 0;
  uint64_t Count = 0;
  uint64_t Bytes = 0;
  uint64_t Waste = 0;
  uint64_t Leaked = 0;
  /// One for each state. The finished frames are in the last.
  std::vector<uint64_t> Waiting;

  static void fields(auto &Self, auto &&Visit) {
    Visit("coroutine", Self.Id);
    Visit("count", Self.Count);
    Visit("bytes", Self.Bytes);
    Visit("waste", Self.Waste);
    Visit("leaked", Self.Leaked);
    Visit("waiting", Self.Waiting);
  }
};

struct Population {
  /// Of the whole snapshot, with the coroutines that the result lacks.
  uint64_t Count = 0;
  uint64_t Bytes = 0;
  uint64_t Waste = 0;
  /// Most bytes first.
  std::vector<CountedCoroutine> Coroutines;

  static void fields(auto &Self, auto &&Visit) {
    Visit("count", Self.Count);
    Visit("bytes", Self.Bytes);
    Visit("waste", Self.Waste);
    Visit("coroutines", Self.Coroutines);
  }
};

} // namespace awaitlens

#endif
