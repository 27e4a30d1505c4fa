#include "Shrink/Patch.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FormatVariadic.h"

namespace awaitlens {
namespace {

using llvm::StringRef;

/// Replacements that are close together, and the whole lines around them.
struct Group {
  Span Lines;
  std::vector<Replacement> Changes;
};

/// Each with its line end.
std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
    Text = Text.drop_front(Lines.back().size());
  }
  return Lines;
}

Span linesAround(StringRef Text, Span Part, unsigned Context) {
  size_t Begin = Text.rfind('\n', Part.Begin) + 1;
  for (unsigned Count = 0; Count < Context && Begin; ++Count)
    Begin = Text.rfind('\n', Begin - 1) + 1;
  size_t End = std::max(Part.End, Part.Begin + 1) - 1;
  for (unsigned Count = 0; Count <= Context; ++Count)
    End = std::min(Text.find('\n', End), Text.size() - 1) + 1;
  return {unsigned(Begin), unsigned(End)};
}

std::vector<Group> group(StringRef Text, const std::vector<Replacement> &Sorted,
                         unsigned Context) {
  std::vector<Group> Groups;
  for (const Replacement &Change : Sorted) {
    // An edit that leaves a line without its end changes the next line too.
    Span Changed = Change.Old;
    bool DeletesLines = Change.Text.empty() &&
                        (!Changed.Begin || Text[Changed.Begin - 1] == '\n');
    if (!DeletesLines && !StringRef(Change.Text).ends_with("\n"))
      ++Changed.End;
    Span Lines = linesAround(Text, Changed, Context);
    if (Groups.empty() || Groups.back().Lines.End <= Lines.Begin)
      Groups.push_back({Lines});
    Groups.back().Lines.End = Lines.End;
    Groups.back().Changes.push_back(Change);
  }
  return Groups;
}

std::string marked(char Mark, StringRef Lines) {
  std::string Text;
  for (StringRef Line : linesOf(Lines))
    Text += Mark + Line.str() +
            (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
  return Text;
}

/// The lines of a hunk: its changed lines, with the others as context.
std::string hunkBody(StringRef Text, const Group &Hunk) {
  std::string Body;
  unsigned Shown = Hunk.Lines.Begin;
  for (const Group &Changed : group(Text, Hunk.Changes, 0)) {
    Body += marked(' ', Text.slice(Shown, Changed.Lines.Begin));
    Body += marked('-', Text.slice(Changed.Lines.Begin, Changed.Lines.End));
    Body += marked('+', rewritten(Text, Changed.Lines, Changed.Changes));
    Shown = Changed.Lines.End;
  }
  return Body + marked(' ', Text.slice(Shown, Hunk.Lines.End));
}

} // namespace

std::string unifiedDiff(const SourceTexts &Sources,
                        const std::vector<const Edit *> &Edits,
                        unsigned ContextLines) {
  std::string Patch;
  for (const auto &[File, Changes] : replacementsByFile(Edits)) {
    StringRef Text = Sources.at(File);
    // A tab tells the reader where a name with spaces ends.
    Patch += llvm::formatv("--- a/{0}{1}\n+++ b/{0}{1}\n",
                           StringRef(File).ltrim('/'),
                           StringRef(File).contains(' ') ? "\t" : "");
    size_t Growth = 0;
    for (const Group &Hunk : group(Text, Changes, ContextLines)) {
      size_t First = Text.take_front(Hunk.Lines.Begin).count('\n') + 1;
      size_t Old = linesOf(Text.slice(Hunk.Lines.Begin, Hunk.Lines.End)).size();
      size_t New = linesOf(rewritten(Text, Hunk.Lines, Hunk.Changes)).size();
      Patch += llvm::formatv("@@ -{0},{1} +{2},{3} @@\n", First, Old,
                             First + Growth, New);
      Patch += hunkBody(Text, Hunk);
      Growth += New - Old;
    }
  }
  return Patch;
}

} // namespace awaitlens
