// Where the waste of many frames comes from.
#ifndef AWAITLENS_MODEL_WASTE_H
#define AWAITLENS_MODEL_WASTE_H

#include "Model/Frame.h"

namespace awaitlens {

struct CauseTotal {
  StoreCause Cause = StoreCause::Padding;
  uint64_t Bytes = 0;
  unsigned Frames = 0;
  /// What to do about it.
  std::string Help;

  bool operator==(const CauseTotal &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("cause", Self.Cause);
    Visit("bytes", Self.Bytes);
    Visit("frames", Self.Frames);
    Visit("help", Self.Help);
  }
};

enum class SourceKind { Type, Callee };
constexpr auto spellings(SourceKind) { return std::array{"type", "callee"}; }

/// The waste of one type's objects, or of what one callee brings into frames.
struct SourceTotal {
  SourceKind Kind = SourceKind::Type;
  std::string Name;
  uint64_t Bytes = 0;
  unsigned Frames = 0;
  /// That of most of these bytes.
  StoreCause Cause = StoreCause::Padding;
  /// The frame with most of them.
  CoroutineId Worst = 0;

  bool operator==(const SourceTotal &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("kind", Self.Kind);
    Visit("name", Self.Name);
    Visit("bytes", Self.Bytes);
    Visit("frames", Self.Frames);
    Visit("cause", Self.Cause);
    Visit("coroutine", Self.Worst);
  }
};

/// Each frame counts once, however many of it the program makes.
struct WasteSummary {
  uint64_t Bytes = 0;
  /// How many of Bytes are in frames that are estimates.
  uint64_t EstimatedBytes = 0;
  /// Both largest first. The causes add up to Bytes.
  std::vector<CauseTotal> ByCause;
  std::vector<SourceTotal> BySource;

  bool operator==(const WasteSummary &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("bytes", Self.Bytes);
    Visit("estimated_bytes", Self.EstimatedBytes);
    Visit("by_cause", Self.ByCause);
    Visit("by_source", Self.BySource);
  }
};

} // namespace awaitlens

#endif
