// What `shrink` found: the document behind its formats.
#ifndef AWAITLENS_SHRINK_SHRINKPLAN_H
#define AWAITLENS_SHRINK_SHRINKPLAN_H

#include "Model/Result.h"
#include "Shrink/Edit.h"

namespace awaitlens {

/// An edit that was compiled together with those before it.
struct MeasuredEdit {
  Edit Change;
  uint64_t Before = 0;
  uint64_t After = 0;
  bool Safe = false;

  static void fields(auto &Self, auto &&Visit) {
    Visit("kind", Self.Change.Kind);
    Visit("location", Self.Change.Where);
    Visit("description", Self.Change.Description);
    Visit("safe", Self.Safe);
    Visit("concerns", Self.Change.Concerns);
    Visit("before", Self.Before);
    Visit("after", Self.After);
    Visit("replacements", Self.Change.Replacements);
  }
};

/// A saving that no mechanical edit brings, and that is not measured.
struct Advice {
  Location Where;
  std::string Message;
  uint64_t BytesAtStake = 0;
  bool Measured = false;

  static void fields(auto &Self, auto &&Visit) {
    Visit("location", Self.Where);
    Visit("message", Self.Message);
    Visit("bytes_at_stake", Self.BytesAtStake);
    Visit("measured", Self.Measured);
  }
};

/// For a template, the sizes are those of its largest instantiation.
struct FramePlan {
  std::string Name;
  std::string Symbol;
  Location Where;
  uint64_t Before = 0;
  /// With the safe edits of the whole unit, and with all of them.
  uint64_t AfterSafe = 0;
  uint64_t After = 0;
  /// As Frame::Floor, before any edit.
  uint64_t Floor = 0;
  /// The size limit that the configuration sets for it.
  std::optional<uint64_t> Limit;
  /// The safe ones first.
  std::vector<MeasuredEdit> Edits;
  std::vector<Advice> Hints;

  static void fields(auto &Self, auto &&Visit) {
    Visit("name", Self.Name);
    Visit("symbol", Self.Symbol);
    Visit("location", Self.Where);
    Visit("before", Self.Before);
    Visit("after_safe", Self.AfterSafe);
    Visit("after", Self.After);
    Visit("floor", Self.Floor);
    Visit("limit", Self.Limit);
    Visit("edits", Self.Edits);
    Visit("advice", Self.Hints);
  }
};

struct ShrinkPlan {
  unsigned SchemaVersion = CurrentSchemaVersion;
  std::vector<Unit> Units;
  /// The largest saving first.
  std::vector<FramePlan> Frames;
  /// The edits that were measured and not kept.
  unsigned Dropped = 0;
  /// By a timeout, a crash or an interrupt.
  bool WasCutShort = false;
  /// The files as they were measured.
  SourceTexts Sources;

  std::vector<const Edit *> edits(bool OnlySafe = false) const {
    std::vector<const Edit *> Chosen;
    for (const FramePlan &Each : Frames)
      for (const MeasuredEdit &Measured : Each.Edits)
        if (!OnlySafe || Measured.Change.isSafe())
          Chosen.push_back(&Measured.Change);
    return Chosen;
  }

  static void fields(auto &Self, auto &&Visit) {
    Visit("schema_version", Self.SchemaVersion);
    Visit("units", Self.Units);
    Visit("frames", Self.Frames);
    Visit("dropped", Self.Dropped);
  }
};

} // namespace awaitlens

#endif
