// A map from small numbers, whose copies share all that neither has changed.
// So a branch costs nothing, and a join only what the two paths did.
#ifndef AWAITLENS_FLOW_TABLE_H
#define AWAITLENS_FLOW_TABLE_H

#include "Flow/Set.h"

namespace awaitlens::flow {

/// A T has concerns(), which are none exactly when it is empty, and join().
template <typename T> class Table {
public:
  const T *find(unsigned Id) const {
    ++StepsTaken;
    const Node *At = Top.get();
    for (; At && Id; Id = (Id - 1) / Width)
      At = At->Below[(Id - 1) % Width].get();
    return At && any(At->Value.concerns()) ? &At->Value : nullptr;
  }
  T get(unsigned Id) const {
    const T *Found = find(Id);
    return Found ? *Found : T();
  }
  void set(unsigned Id, T Value) { set(Top, Id, std::move(Value)); }

  bool has(Concern Wanted) const { return Top && any(Top->Concerns & Wanted); }
  /// The numbers of the values that have one of the concerns, in rising order.
  std::vector<unsigned> with(Concern Wanted) const {
    std::vector<unsigned> Found;
    collect(Top.get(), 0, 1, Wanted, Found);
    llvm::sort(Found);
    return Found;
  }

  /// Says whether that changed anything. Joined was joined before, so what
  /// Other shares with it is skipped.
  bool join(const Table &Other, const Table &Joined) {
    Link Result = join(Top, Other.Top, Joined.Top.get());
    return std::exchange(Top, Result) != Result;
  }

private:
  static constexpr unsigned Width = 4;
  struct Node;
  using Link = llvm::IntrusiveRefCntPtr<Node>;
  struct Node : llvm::RefCountedBase<Node> {
    T Value;
    std::array<Link, Width> Below;
    /// Of the value, and of all below.
    Concern Concerns = Concern::None;
    /// Of this node, and of the one that a join grew into it. The ways of
    /// exceptions make the same joins again and again.
    uint64_t Version = 0, GrownFrom = 0;

    void summarise(uint64_t Before = 0) {
      static thread_local uint64_t Versions = 0;
      Version = ++Versions;
      GrownFrom = Before;
      Concerns = Value.concerns();
      for (const Link &Each : Below)
        Concerns |= Each ? Each->Concerns : Concern::None;
    }
  };

  static Link copyOf(const Link &Old) {
    StepsTaken += Width;
    return Old ? llvm::makeIntrusiveRefCnt<Node>(*Old)
               : llvm::makeIntrusiveRefCnt<Node>();
  }

  static void set(Link &At, unsigned Id, T &&Value) {
    ++StepsTaken;
    if (!At && !Value.concerns())
      return;
    if (!At || At->UseCount() > 1)
      At = copyOf(At);
    if (Id)
      set(At->Below[(Id - 1) % Width], (Id - 1) / Width, std::move(Value));
    else
      At->Value = std::move(Value);
    At->summarise();
    if (!At->Concerns)
      At = nullptr;
  }

  static void collect(const Node *At, unsigned Id, unsigned Stride,
                      Concern Wanted, std::vector<unsigned> &Found) {
    if (!At || !(At->Concerns & Wanted))
      return;
    ++StepsTaken;
    if (any(At->Value.concerns() & Wanted))
      Found.push_back(Id);
    for (unsigned Way = 0; Way < Width; ++Way)
      collect(At->Below[Way].get(), Id + (Way + 1) * Stride, Stride * Width,
              Wanted, Found);
  }

  static Link join(const Link &Mine, const Link &Theirs, const Node *Joined) {
    if (!Theirs || Theirs == Mine || Theirs.get() == Joined)
      return Mine;
    if (!Mine || Theirs->GrownFrom == Mine->Version)
      return Theirs;
    ++StepsTaken;
    Link Result = Mine;
    auto Changed = [&]() -> Node & {
      if (Result == Mine)
        Result = copyOf(Mine);
      return *Result;
    };
    if (T Value = Mine->Value; Value.join(Theirs->Value))
      Changed().Value = std::move(Value);
    for (unsigned Way = 0; Way < Width; ++Way)
      if (Link Both = join(Mine->Below[Way], Theirs->Below[Way],
                           Joined ? Joined->Below[Way].get() : nullptr);
          Both != Mine->Below[Way])
        Changed().Below[Way] = std::move(Both);
    if (Result != Mine)
      Result->summarise(Mine->Version);
    return Result;
  }

  Link Top;
};

} // namespace awaitlens::flow

#endif
