// What the rules share to tell a finding's story.
#ifndef AWAITLENS_CHECKS_STORY_H
#define AWAITLENS_CHECKS_STORY_H

#include "Flow/Program.h"
#include "Model/Finding.h"

namespace awaitlens {

/// The variable or field behind a key, as the source names it.
std::string sourceName(flow::Name Key, const flow::Symbols &Names);
/// Absent for a function from stored facts that do not have it.
std::optional<std::string> signatureOf(const flow::Function &Body,
                                       const flow::Symbols &Names);
/// Makes a finding strict if Is has doubts, and names them in its message.
void addDoubts(Finding &Found, flow::Marks Is);
std::string quoted(llvm::StringRef Name);
/// Leaves out a note that has no place.
void addNote(Finding &Found, NoteRole Role, flow::Site Where, std::string Text,
             const flow::Symbols &Names);

struct CheckedFunction {
  const flow::Function &Body;
  const flow::Analysis &Flow;
  const flow::Symbols &Names;

  /// Null when the loan's target is not one of this function's locals.
  const flow::Local *localOf(const flow::Loan &Borrow) const;
  /// The local that the place is in, or else its last field.
  std::string nameOf(const flow::Place &Target) const;
  /// Such as "the temporary 'f()'".
  std::string phrase(const flow::Loan &Borrow) const;
  /// Such as "'Session::read'", or "the lambda".
  std::string coroutineOf(const flow::Loan &Borrow) const;
  flow::Site site(flow::EventId At) const { return Body.Events[At].Where; }

  Finding start(Rule Kind, flow::Site Where, const flow::Loan &About,
                std::string Message) const;
  void note(Finding &Found, NoteRole Role, flow::Site Where,
            std::string Text) const {
    addNote(Found, Role, Where, std::move(Text), Names);
  }
  /// A finding at the call that lent something to a coroutine, with the notes
  /// from the borrow to the use.
  Finding taskStory(Rule Kind, const flow::Observation &Seen,
                    std::string Message) const;
  void noteDeath(Finding &Found, const flow::Loan &Borrow) const;
};

} // namespace awaitlens

#endif
