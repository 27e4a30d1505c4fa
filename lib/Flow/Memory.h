// What is known at one point of a function.
#ifndef AWAITLENS_FLOW_MEMORY_H
#define AWAITLENS_FLOW_MEMORY_H

#include "Flow/Table.h"
#include "Flow/Task.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace awaitlens::flow {

/// Where pointers are kept: an object, or a field of it. What a field's
/// container holds is in that field. A cell stands for any field inside it.
struct Cell {
  Place Object;
  Place Field = Object;

  static Cell of(const Place &Holder);
  auto operator<=>(const Cell &) const = default;
};

struct Holding {
  Pointers Held;
  /// What some path has removed. Where it is also held, paths have met.
  Pointers TakenBack;

  void add(const Pointers &New);
  void takeBack(llvm::function_ref<bool(const Pointer &)> Chosen);
  /// A path that goes around this point does not clear the doubt.
  void doubt(Doubt Why, llvm::function_ref<bool(const Pointer &)> Chosen);
  /// Of a pointer that is held, with the doubt that another path removed it.
  Doubt doubtsOf(const Pointer &Kept) const;

  Concern concerns() const {
    return Held.concerns() | when(!TakenBack.empty(), Concern::Any);
  }
  bool join(const Holding &Other);
};

/// What Owner owns, Other may own too.
struct CoOwner {
  Place Owner;
  Place Other = Place::elsewhere();

  auto identity() const { return std::tie(Owner, Other); }
  const Place &place() const { return Owner; }
  static Doubt doubts() { return Doubt::None; }
  static Concern concerns() { return Concern::None; }
  bool operator==(const CoOwner &) const = default;
};

struct CoOwners {
  Set<CoOwner> All;

  Concern concerns() const { return All.concerns(); }
  bool join(const CoOwners &Other) { return All.add(Other.All); }
};

/// Numbers the cells or the tasks of one function, and knows which of them have
/// ever pointed at a place. So the end of an object visits only those.
template <typename Key> class Register {
public:
  unsigned idOf(const Key &Named) {
    auto [Entry, Added] = Ids.try_emplace(Named, Keys.size());
    if (Added)
      Keys.push_back(Named);
    return Entry->second;
  }
  std::optional<unsigned> find(const Key &Named) const {
    auto Found = Ids.find(Named);
    return Found == Ids.end() ? std::nullopt : std::optional(Found->second);
  }
  const Key &operator[](unsigned Id) const { return Keys[Id]; }
  /// The keys from First on, for as long as they match.
  llvm::SmallVector<unsigned>
  from(const Key &First, llvm::function_ref<bool(const Key &)> Matches) const {
    llvm::SmallVector<unsigned> Found;
    for (auto At = Ids.lower_bound(First);
         At != Ids.end() && Matches(At->first); ++At)
      Found.push_back(At->second);
    StepsTaken += 1 + Found.size();
    return Found;
  }

  void notePointer(unsigned Id, const Place &Target) {
    Borrowers[Target.prefix(1)].insert(Id);
  }
  llvm::SmallVector<unsigned> borrowersOf(const Place &Start) const {
    llvm::SmallSetVector<unsigned, 4> Found;
    Place First = Start.prefix(1);
    for (auto At = Borrowers.lower_bound(First);
         At != Borrowers.end() && At->first.startsWith(First); ++At) {
      StepsTaken += At->second.size();
      Found.insert_range(At->second);
    }
    return {Found.begin(), Found.end()};
  }

private:
  std::map<Key, unsigned> Ids;
  std::deque<Key> Keys;
  std::map<Place, llvm::SmallSetVector<unsigned, 2>> Borrowers;
};

/// What all the states of one function share.
struct Ledger {
  Register<Cell> Cells;
  Register<Place> Tasks;
  History Past;
};

/// What a coroutine knows of how its last await has ended. Where paths meet,
/// the later of these holds.
enum class Outcome : uint8_t { NotCancelled, Untested, MayBeCancelled };

class Memory {
public:
  using CellEditor = llvm::function_ref<void(const Cell &, Holding &)>;
  using TaskEditor = llvm::function_ref<void(const Place &, Task &)>;

  explicit Memory(Ledger &Shared) : Shared(&Shared) {}

  // Cells.
  /// What the objects behind the pointers hold.
  Pointers load(const Pointers &From, Trait OfCallers = Trait::None) const;
  /// The pointers, and all that can be loaded through them.
  Pointers reach(const Pointers &From) const;
  /// What is known to be in a place, whatever the caller may have put there.
  Pointers heldIn(const Place &Holder) const;
  void insert(const Place &Into, const Pointers &Stored);
  /// Gives what the object held.
  Pointers clear(const Place &Object);
  /// The cells that a place may mean. An editor adds no target.
  void editCells(const Place &Holder, CellEditor Edit);
  void editCells(Concern Wanted, CellEditor Edit);
  std::vector<std::pair<Cell, Holding>> cellsWith(Concern Wanted) const;

  // Tasks.
  const Task *task(const Place &Which) const;
  /// Joins it to what the place already stands for.
  void addTask(const Place &Which, const Task &Made);
  void editTask(const Place &Which, llvm::function_ref<void(Task &)> Edit);
  bool hasTasks(Concern Wanted) const { return Tasks.has(Wanted); }
  std::vector<Place> tasksWith(Concern Wanted) const;
  /// Of every part and age.
  std::vector<Place> tasksOf(unsigned Origin) const;

  // All that may point at a place whose path begins with Start.
  void editBorrowers(const Place &Start, CellEditor InCell, TaskEditor InTask);
  std::vector<Place> tasksThatMayUse(const Place &Start) const;
  /// Those that hold a pointer to exactly this place, with its doubts.
  llvm::SmallVector<std::pair<Cell, Doubt>>
  holdersOf(const Place &Target) const;
  llvm::SmallVector<std::pair<Place, Doubt>> usersOf(const Place &Target) const;
  /// What had the name From has the name To, in every pointer that Chosen
  /// takes.
  void retarget(const Place &From, const Place &To,
                llvm::function_ref<bool(const Action &)> Chosen);
  /// Its site makes another object or task, so this one joins the older ones.
  void age(const Place &Latest);

  // Owners, by their objects.
  Set<CoOwner> coOwnersIn(const Place &Object) const;
  void setCoOwnersIn(const Place &Object, Set<CoOwner> All);
  void addCoOwner(const CoOwner &New);
  bool isShared(const Place &Owned) const;
  bool sharesObject(const Place &Owner) const {
    return isShared(Owner.then(Name::Owned));
  }

  /// Says whether the other path changed any fact. Joined was joined before.
  bool join(const Memory &Other, const Memory &Joined);
  /// Before it meets an ordinary path, the way of an exception puts its facts
  /// in doubt.
  void stopUnwinding();

  // Each of these holds on some path, and joins by union, as the tables do.
  Holding Locks;
  /// Where await_suspend gave its handle away, or a helper an argument.
  Pointers HandOffs;
  /// In await_suspend: the objects that have a callback which resumes.
  Pointers Subscribed;
  /// What still has the handle of a frame that was destroyed.
  Pointers Ghosts;
  /// What was notified since the last suspension. In await_suspend: also the
  /// awaiter, once another thread can find it.
  Pointers Notified;
  /// The caller's containers from which this coroutine has removed elements.
  Pointers Thinned;
  /// The latest suspension, once there has been one.
  Site Suspended;
  bool PastFirstAwait = false;
  /// No await has come yet, as in the first turn of a loop.
  bool BeforeFirstAwait = true;
  Outcome LastAwait = Outcome::Untested;

  // Each of these holds on every path, and joins by intersection.
  /// A local keeps the object behind `this` alive.
  bool Pinned = false;
  /// That object was seen to be alive since the last suspension.
  bool SeenAlive = false;
  /// The caller's objects that were deleted.
  Pointers Freed;
  /// The handles on which destroy() was called.
  Pointers Destroyed;
  /// In await_suspend: its handle, once something is sure to resume that.
  Pointers Promised;
  /// The objects whose own parts have ended the last suspension.
  Pointers Vouched;
  /// Other tasks have had a turn since this one began.
  bool HasGivenWay = false;

  /// It is on the way of an exception, or of the frame's destruction.
  bool IsUnwinding = false;

private:
  llvm::SmallVector<unsigned> cellsOf(const Place &Holder) const;
  void editCell(unsigned Id, CellEditor Edit);
  void insert(const Cell &Into, const Pointers &Stored);

  Ledger *Shared;
  Table<Holding> Cells;
  Table<Task> Tasks;
  Table<CoOwners> Owners;
};

} // namespace awaitlens::flow

#endif
