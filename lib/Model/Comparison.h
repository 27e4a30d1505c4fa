// What changed between two results.
#ifndef AWAITLENS_MODEL_COMPARISON_H
#define AWAITLENS_MODEL_COMPARISON_H

#include "Model/AwaitGraph.h"
#include "Model/Finding.h"

namespace awaitlens {

enum class ChangeKind { Grew, Shrank, Added, Removed, SameSize, NotAnalysed };
constexpr auto spellings(ChangeKind) {
  return std::array{"grew",    "shrank",    "added",
                    "removed", "same_size", "not_analysed"};
}

/// The bytes that one variable takes in the frame: 0 where it is not stored.
struct VariableChange {
  std::string Name;
  uint64_t OldSize = 0;
  uint64_t NewSize = 0;

  static void fields(auto &Self, auto &&Visit) {
    Visit("name", Self.Name);
    Visit("old_size", Self.OldSize);
    Visit("new_size", Self.NewSize);
  }
};

struct FrameChange {
  ChangeKind Kind = ChangeKind::Grew;
  std::string Name;
  Location Where;
  /// In the new result. Absent for a removed coroutine.
  std::optional<CoroutineId> Id;
  uint64_t OldSize = 0;
  uint64_t NewSize = 0;
  /// Either size is an estimate.
  bool Estimated = false;
  /// Largest change first.
  std::vector<VariableChange> Variables;
  /// Callees whose frames were embedded and are now allocated.
  std::vector<std::string> ElisionsLost;
  /// Where units disagree on a frame: those whose variant of it this is.
  std::vector<std::string> Units;
  /// As in the coroutine.
  std::optional<std::string> Label;

  static void fields(auto &Self, auto &&Visit) {
    Visit("kind", Self.Kind);
    Visit("name", Self.Name);
    Visit("location", Self.Where);
    Visit("coroutine", Self.Id);
    Visit("old_size", Self.OldSize);
    Visit("new_size", Self.NewSize);
    Visit("estimated", Self.Estimated);
    Visit("variables", Self.Variables);
    Visit("elisions_lost", Self.ElisionsLost);
    Visit("units", Self.Units);
    Visit("label", Self.Label);
  }
};

struct Comparison {
  unsigned SchemaVersion = 1;
  /// Reasons to doubt the comparison, such as two compilers.
  std::vector<std::string> Warnings;
  /// False when a result has no frames.
  bool FramesCompared = true;
  std::vector<FrameChange> Frames;
  std::vector<Finding> NewFindings;
  /// The calls in ordinary functions that were elided and now allocate.
  std::vector<Launch> LaunchesNotElided;

  static void fields(auto &Self, auto &&Visit) {
    Visit("schema_version", Self.SchemaVersion);
    Visit("warnings", Self.Warnings);
    Visit("frames_compared", Self.FramesCompared);
    Visit("frames", Self.Frames);
    Visit("new_findings", Self.NewFindings);
    Visit("launches_not_elided", Self.LaunchesNotElided);
  }
};

} // namespace awaitlens

#endif
