// What the rules share to tell a finding's story.
#ifndef AWAITLENS_CHECKS_STORY_H
#define AWAITLENS_CHECKS_STORY_H

#include "Flow/Program.h"
#include "Model/Finding.h"

namespace awaitlens {

/// Absent for a function from stored facts that do not have it.
std::optional<std::string> signatureOf(const flow::Function &Body,
                                       const flow::Symbols &Names);
/// Makes a finding strict if there are doubts, and names them in its message.
void addDoubts(Finding &Found, flow::Doubt Doubts);
std::string quoted(llvm::StringRef Name);
/// Such as "'Session::read'", or "the lambda".
std::string describeCoroutine(flow::Name Label, const flow::Symbols &Names);
/// Leaves out a note that has no place.
void addNote(Finding &Found, NoteRole Role, flow::Site Where, std::string Text,
             const flow::Symbols &Names);

struct CheckedFunction {
  const flow::Function &Body;
  const flow::Analysis &Flow;
  const flow::Symbols &Names;

  /// Null when the place is not in one of this function's locals.
  const flow::Local *localOf(const flow::Place &Target) const;
  /// The local that the place is in, or else its last field.
  std::string nameOf(const flow::Place &Target) const;
  /// Such as "the temporary 'f()'".
  std::string phrase(const flow::Pointer &Borrow) const;
  std::string coroutineOf(const flow::Observation &Seen) const {
    return describeCoroutine(Seen.Told.Coroutine, Names);
  }
  /// The coroutine that the event called. None without an event.
  flow::Name calleeAt(flow::EventId Origin) const {
    return Origin ? Body.Locals[Body.Events[Origin].Subject].Label
                  : flow::Name::None;
  }
  /// A finding about the frame of that coroutine.
  Finding frameStory(Rule Kind, flow::Site Where, flow::Name Coroutine,
                     const flow::Observation &Seen, std::string Message) const;
  Finding habitStory(Rule Kind, const flow::Habit &Seen,
                     std::string Message) const;
  flow::Site site(flow::EventId At) const { return Body.Events[At].Where; }

  Finding start(Rule Kind, flow::Site Where, const flow::Pointer &About,
                std::string Message) const;
  void note(Finding &Found, NoteRole Role, flow::Site Where,
            std::string Text) const {
    addNote(Found, Role, Where, std::move(Text), Names);
  }
  /// A finding at the call that lent something to a coroutine, with the notes
  /// from the borrow to the use.
  Finding taskStory(Rule Kind, const flow::Observation &Seen,
                    std::string Message) const;
  void noteDeath(Finding &Found, const flow::Observation &Seen) const;
};

} // namespace awaitlens

#endif
