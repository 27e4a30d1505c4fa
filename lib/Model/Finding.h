// What a rule reports.
#ifndef AWAITLENS_MODEL_FINDING_H
#define AWAITLENS_MODEL_FINDING_H

#include "Model/Location.h"
#include "Model/Names.h"
#include <array>
#include <cstdint>
#include <vector>

namespace awaitlens {

enum class Rule {
  DanglingArgument,
  DanglingCapture,
  EscapingBorrow,
  UnstableBorrow,
  LockAcrossSuspend,
  ThreadLocalAcrossSuspend,
  AwaiterUseAfterHandoff,
  SelfReferentialFrame,
  FrameTooLarge
};
constexpr auto spellings(Rule) {
  return std::array{"dangling-argument",
                    "dangling-capture",
                    "escaping-borrow",
                    "unstable-borrow",
                    "lock-across-suspend",
                    "thread-local-across-suspend",
                    "awaiter-use-after-handoff",
                    "self-referential-frame",
                    "frame-too-large"};
}

/// A self-borrow is a fact for audits, and no bug.
constexpr bool isOnByDefault(Rule Kind) {
  return Kind != Rule::SelfReferentialFrame;
}

enum class Severity { Note, Warning, Error };
constexpr auto spellings(Severity) {
  return std::array{"note", "warning", "error"};
}

/// The part that a note plays in a finding's story.
enum class NoteRole { Other, Borrow, Death, Suspension, Use };
constexpr auto spellings(NoteRole) {
  return std::array{"other", "borrow", "death", "suspension", "use"};
}

struct Note {
  NoteRole Role = NoteRole::Other;
  std::string Message;
  Location Where;

  auto operator<=>(const Note &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("role", Self.Role);
    Visit("message", Self.Message);
    Visit("location", Self.Where);
  }
};

/// Two findings with one place, rule and subject are the same finding.
struct Finding {
  Location Where;
  Rule Kind = Rule::DanglingArgument;
  /// What is borrowed or held, by source name.
  std::string Subject;
  /// Unproven, or only on a destroy or exception edge: shown under --strict.
  bool Strict = false;
  Severity Level = Severity::Warning;
  /// Has no line numbers and no template arguments.
  std::string Message;
  /// The function that holds Where, named as in Coroutine::Name.
  std::string Function;
  /// The story, in order.
  std::vector<Note> Notes;
  /// What to do about it.
  std::string Advice;
  /// Survives edits that move lines.
  std::string Fingerprint;
  /// Tells Function from its overloads, as in "(int) const".
  std::optional<std::string> Signature;
  /// For a frame that is too large: its size.
  std::optional<uint64_t> Bytes;
  /// For code from a macro: where each macro on the way spells it.
  std::vector<Location> Macros;

  auto operator<=>(const Finding &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("rule", Self.Kind);
    Visit("severity", Self.Level);
    Visit("message", Self.Message);
    Visit("location", Self.Where);
    Visit("function", Self.Function);
    Visit("subject", Self.Subject);
    Visit("strict", Self.Strict);
    Visit("notes", Self.Notes);
    Visit("advice", Self.Advice);
    Visit("fingerprint", Self.Fingerprint);
    Visit("signature", Self.Signature);
    Visit("bytes", Self.Bytes);
    Visit("macros", Self.Macros);
  }
};

} // namespace awaitlens

#endif
