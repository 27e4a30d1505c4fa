// The frames of a process at one moment, counted. docs/inspect.md describes
// the JSON. It has no value from the process's memory.
#ifndef AWAITLENS_INSPECT_SNAPSHOT_H
#define AWAITLENS_INSPECT_SNAPSHOT_H

#include "Model/Variable.h"
#include "llvm/Support/Error.h"

namespace awaitlens::inspect {

inline constexpr unsigned SnapshotVersion = 1;

enum class FrameStatus { Suspended, Running, Finished };
constexpr auto spellings(FrameStatus) {
  return std::array{"suspended", "running", "finished"};
}

/// MayLag is stored, but perhaps without the latest arithmetic on it.
enum class Availability { Stored, MayLag, Dead, OptimisedOut };
constexpr auto spellings(Availability) {
  return std::array{"stored", "may_lag", "dead", "optimised_out"};
}

/// A parameter or a local that is in scope at a suspension.
struct FrameVariable {
  std::string Name;
  std::string Type;
  unsigned Line = 0;
  uint64_t Size = 0;
  Availability Status = Availability::Dead;
  /// Only when it is stored.
  std::optional<uint64_t> Offset;

  static void fields(auto &Self, auto &&Visit) {
    Visit("name", Self.Name);
    Visit("type", Self.Type);
    Visit("line", Self.Line);
    Visit("size", Self.Size);
    Visit("status", Self.Status);
    Visit("offset", Self.Offset);
  }
};

/// The frames that are suspended at one place.
struct StateCount {
  StateId Id = 0;
  Location Where;
  /// "co_await timer.wait()"
  std::string Text;
  /// Other lines at which they may be, since the frame does not tell.
  std::vector<Location> Alternatives;
  uint64_t Count = 0;
  /// Only with Snapshot::Frames.
  std::optional<std::vector<FrameVariable>> Variables;

  static void fields(auto &Self, auto &&Visit) {
    Visit("state", Self.Id);
    Visit("location", Self.Where);
    Visit("text", Self.Text);
    Visit("alternatives", Self.Alternatives);
    Visit("count", Self.Count);
    Visit("variables", Self.Variables);
  }
};

struct CoroutineCount {
  std::string Name;
  /// As in the analysis.
  std::string Symbol;
  /// Both are absent, and States is empty, if the analysis lacks it.
  std::optional<Location> Where;
  std::optional<uint64_t> FrameSize;
  /// The sum of the next three.
  uint64_t Count = 0;
  uint64_t Suspended = 0;
  uint64_t Running = 0;
  uint64_t Finished = 0;
  /// An elided frame's bytes are counted in the frame that holds it.
  uint64_t Elided = 0;
  uint64_t Leaked = 0;
  /// They are pointed to, but no record says that they are not freed.
  uint64_t Uncertain = 0;
  uint64_t Bytes = 0;
  uint64_t Waste = 0;
  std::vector<StateCount> States;

  static void fields(auto &Self, auto &&Visit) {
    Visit("name", Self.Name);
    Visit("symbol", Self.Symbol);
    Visit("location", Self.Where);
    Visit("frame_size", Self.FrameSize);
    Visit("count", Self.Count);
    Visit("suspended", Self.Suspended);
    Visit("running", Self.Running);
    Visit("finished", Self.Finished);
    Visit("elided", Self.Elided);
    Visit("leaked", Self.Leaked);
    Visit("uncertain", Self.Uncertain);
    Visit("bytes", Self.Bytes);
    Visit("waste", Self.Waste);
    Visit("states", Self.States);
  }
};

/// Where some frames of one coroutine are.
struct Position {
  std::string Name;
  /// An index into Snapshot::Coroutines.
  unsigned Coroutine = 0;
  FrameStatus Status = FrameStatus::Suspended;
  /// For suspended frames: an index into that coroutine's States.
  std::optional<unsigned> State;
  /// Absent for running frames, and without an analysis.
  std::optional<Location> Where;

  static void fields(auto &Self, auto &&Visit) {
    Visit("name", Self.Name);
    Visit("coroutine", Self.Coroutine);
    Visit("status", Self.Status);
    Visit("state_index", Self.State);
    Visit("location", Self.Where);
  }
};

struct StackEntry : Position {
  /// The link to the next entry has less evidence than a pointer each way.
  bool IsParentInferred = false;

  static void fields(auto &Self, auto &&Visit) {
    Position::fields(Self, Visit);
    Visit("parent_inferred", Self.IsParentInferred);
  }
};

struct AsyncStack {
  uint64_t Count = 0;
  /// Innermost first.
  std::vector<StackEntry> Frames;

  static void fields(auto &Self, auto &&Visit) {
    Visit("count", Self.Count);
    Visit("frames", Self.Frames);
  }
};

struct Leak : Position {
  uint64_t Count = 0;
  uint64_t Bytes = 0;

  static void fields(auto &Self, auto &&Visit) {
    Position::fields(Self, Visit);
    Visit("count", Self.Count);
    Visit("bytes", Self.Bytes);
  }
};

/// One frame, for a debugger.
struct ListedFrame : Position {
  uint64_t Address = 0;
  std::optional<uint64_t> Parent;
  /// The addresses of the code that resumes it, and of the code that made it.
  std::vector<uint64_t> Functions;
  bool IsLeaked = false;
  bool IsUncertain = false;

  static void fields(auto &Self, auto &&Visit) {
    Position::fields(Self, Visit);
    Visit("address", Self.Address);
    Visit("parent", Self.Parent);
    Visit("functions", Self.Functions);
    Visit("leaked", Self.IsLeaked);
    Visit("uncertain", Self.IsUncertain);
  }
};

/// How the frames at one place differ from an earlier snapshot's.
struct CountChange {
  std::string Name;
  FrameStatus Status = FrameStatus::Suspended;
  std::optional<Location> Where;
  uint64_t Before = 0;
  uint64_t After = 0;
  /// The change in their bytes, with those of elided frames left out.
  int64_t Bytes = 0;

  static void fields(auto &Self, auto &&Visit) {
    Visit("name", Self.Name);
    Visit("status", Self.Status);
    Visit("location", Self.Where);
    Visit("before", Self.Before);
    Visit("after", Self.After);
    Visit("bytes", Self.Bytes);
  }
};

struct Snapshot {
  unsigned SchemaVersion = SnapshotVersion;
  std::string Program;
  /// Absent for a core.
  std::optional<uint64_t> PausedMicroseconds;
  /// Those whose records said what is freed.
  std::vector<std::string> Allocators;
  uint64_t Count = 0;
  uint64_t Bytes = 0;
  uint64_t Waste = 0;
  /// Not counted: nothing points to them, and no record says whether they are
  /// freed or leaked.
  uint64_t Undecided = 0;
  std::vector<std::string> Notes;
  /// Each has the largest first.
  std::vector<CoroutineCount> Coroutines;
  std::vector<AsyncStack> Stacks;
  std::vector<Leak> Leaked;
  /// Each only when it was asked for.
  std::optional<std::vector<ListedFrame>> Frames;
  std::optional<std::vector<CountChange>> Changes;

  static void fields(auto &Self, auto &&Visit) {
    Visit("schema_version", Self.SchemaVersion);
    Visit("program", Self.Program);
    Visit("paused_microseconds", Self.PausedMicroseconds);
    Visit("allocators", Self.Allocators);
    Visit("count", Self.Count);
    Visit("bytes", Self.Bytes);
    Visit("waste", Self.Waste);
    Visit("undecided", Self.Undecided);
    Visit("notes", Self.Notes);
    Visit("coroutines", Self.Coroutines);
    Visit("stacks", Self.Stacks);
    Visit("leaked", Self.Leaked);
    Visit("frames", Self.Frames);
    Visit("changes", Self.Changes);
  }
};

void writeSnapshotJson(const Snapshot &Taken, llvm::raw_ostream &OS);
/// Every index in the result is in range. Errors begin with Path.
llvm::Expected<Snapshot> readSnapshot(llvm::StringRef Path);

/// The most growth first. What is unchanged is left out.
std::vector<CountChange> compareSnapshots(const Snapshot &Old,
                                          const Snapshot &New);

/// Top limits the stacks; 0 means all. With Changes, it writes only those.
void writeSnapshotText(const Snapshot &Taken, unsigned Top,
                       llvm::raw_ostream &OS);

} // namespace awaitlens::inspect

#endif
