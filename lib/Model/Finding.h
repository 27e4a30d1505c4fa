// What a rule reports.
#ifndef AWAITLENS_MODEL_FINDING_H
#define AWAITLENS_MODEL_FINDING_H

#include "Model/Variable.h"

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
  FrameTooLarge,
  UnawaitedTask,
  ResumeAfterDestroy,
  DoubleResume,
  DoubleDestroy,
  DestroyWhileRunning,
  MissingCoReturn,
  UnboundedResume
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
                    "frame-too-large",
                    "unawaited-task",
                    "resume-after-destroy",
                    "double-resume",
                    "double-destroy",
                    "destroy-while-running",
                    "missing-co-return",
                    "unbounded-resume"};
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

/// Replaces the text from Begin up to End, which are in one file.
struct TextEdit {
  Location Begin, End;
  std::string Text;

  auto operator<=>(const TextEdit &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("begin", Self.Begin);
    Visit("end", Self.End);
    Visit("text", Self.Text);
  }
};

struct Fix {
  std::string Description;
  std::vector<TextEdit> Edits;

  auto operator<=>(const Fix &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("description", Self.Description);
    Visit("edits", Self.Edits);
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
  /// With it, every unit that it touches compiles, and the finding is gone.
  std::optional<Fix> Repair;
  /// The Coroutine::Key of Function, which tells its instantiations apart.
  std::optional<std::string> Key;
  /// The coroutine that it is in, or else the one that makes the bad use.
  std::optional<CoroutineId> Concerns;

  /// The first that plays the part, or null.
  const Note *note(NoteRole Role) const {
    for (const Note &Each : Notes)
      if (Each.Role == Role)
        return &Each;
    return nullptr;
  }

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
    Visit("fix", Self.Repair);
    Visit("key", Self.Key);
    Visit("coroutine", Self.Concerns);
  }
};

} // namespace awaitlens

#endif
