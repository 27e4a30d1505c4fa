#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

constexpr llvm::StringLiteral Ellipsis = "...";

bool isNameLetter(char Letter) {
  return llvm::isAlnum(Letter) || Letter == '_' || !llvm::isASCII(Letter);
}

/// The string literal that Text begins with, if it does.
llvm::StringRef literalAt(llvm::StringRef Text) {
  if (Text.starts_with('"'))
    for (size_t At = 1; At < Text.size(); At += Text[At] == '\\' ? 2 : 1)
      if (Text[At] == '"')
        return Text.take_front(At + 1);
  return "";
}

/// How the bracket at Text[At], if it is one, changes the depth. An angle
/// bracket counts only where it touches a name, as a comparison does not.
int depthChange(llvm::StringRef Text, size_t At, std::string &Open) {
  char Letter = Text[At];
  llvm::StringRef Before = Text.take_front(At);
  bool OpensArguments = Letter == '<' && !Before.empty() &&
                        isNameLetter(Before.back()) &&
                        !Before.ends_with("operator");
  if (Letter == '(' || Letter == '{' || OpensArguments) {
    Open.push_back(Letter);
    return 1;
  }
  char Partner = Letter == ')' ? '(' : Letter == '}' ? '{' : '<';
  bool Closes = Letter == ')' || Letter == '}' ||
                (Letter == '>' && !Before.ends_with('-'));
  if (!Closes || Open.empty() || Open.back() != Partner)
    return 0;
  Open.pop_back();
  return -1;
}

/// Replaces what lies inside more than Limit pairs of brackets.
std::string collapse(llvm::StringRef Text, size_t Limit) {
  std::string Short;
  std::string Open;
  std::string Hidden;
  for (size_t At = 0; At < Text.size(); ++At) {
    int Change = depthChange(Text, At, Open);
    llvm::StringRef Piece =
        Text.substr(At, std::max<size_t>(literalAt(Text.substr(At)).size(), 1));
    At += Piece.size() - 1;
    if (Open.size() - (Change > 0) > Limit) {
      Hidden += Piece;
      continue;
    }
    Short += Hidden.size() > Ellipsis.size() ? Ellipsis.str() : Hidden;
    Hidden.clear();
    Short += Piece;
  }
  // Brackets that never close were no brackets.
  return Short + Hidden;
}

/// Removes each `name::` inside at least Depth pairs of brackets.
std::string dropScopes(llvm::StringRef Text, size_t Depth) {
  std::string Short;
  std::string Open;
  for (size_t At = 0; At < Text.size(); ++At) {
    if (llvm::StringRef Literal = literalAt(Text.substr(At));
        !Literal.empty()) {
      Short += Literal;
      At += Literal.size() - 1;
      continue;
    }
    depthChange(Text, At, Open);
    bool EndsScope = Text.substr(At).starts_with("::") && !Short.empty() &&
                     isNameLetter(Short.back()) &&
                     !Text.substr(At).starts_with("::<");
    if (!EndsScope || Open.size() < Depth) {
      Short += Text[At];
      continue;
    }
    while (!Short.empty() && isNameLetter(Short.back()))
      Short.pop_back();
    ++At;
  }
  return Short;
}

bool startsCharacter(char Byte) { return (Byte & 0xC0) != 0x80; }

std::string keepFront(llvm::StringRef Text, size_t Width) {
  if (displayWidth(Text) <= Width)
    return Text.str();
  size_t End = std::min(Text.size() - 1, Width);
  while (End > 0 &&
         (!startsCharacter(Text[End]) ||
          displayWidth(Text.take_front(End)) + Ellipsis.size() > Width))
    --End;
  return (Text.take_front(End) + Ellipsis).str();
}

/// Keeps as many levels of brackets as fit, but at least Least.
std::string collapseToFit(llvm::StringRef Text, size_t Width, size_t Least) {
  std::string Short = Text.str();
  for (size_t Limit = 4; Limit-- > Least && displayWidth(Short) > Width;)
    Short = collapse(Short, Limit);
  return Short;
}

} // namespace

std::string shortenName(llvm::StringRef Name, size_t Width) {
  if (displayWidth(Name) <= Width)
    return Name.str();
  std::string Short = collapseToFit(dropScopes(Name, 1), Width, 0);
  llvm::StringRef Rest = Short;
  for (size_t Scope = Rest.find("::");
       Scope < Rest.find('"') && displayWidth(Short) > Width;
       Scope = Rest.find("::")) {
    Rest = Rest.drop_front(Scope + 2);
    if (displayWidth(Rest) + Ellipsis.size() <= Width)
      return (Ellipsis + Rest).str();
  }
  return keepFront(Rest, Width);
}

std::string shortenExpression(llvm::StringRef Text, size_t Width) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Text, Words);
  std::string Short = llvm::join(Words, " ");
  if (displayWidth(Short) > Width)
    Short = dropScopes(Short, 0);
  Short = collapseToFit(Short, Width, 1);
  if (displayWidth(Short) <= Width)
    return Short;
  // A call's first argument often tells two calls apart, so use the room.
  std::string Bare = collapse(Short, 0);
  bool OneCall = llvm::StringRef(Bare).ends_with("(...)") &&
                 llvm::StringRef(Bare).count(Ellipsis) == 1;
  if (OneCall && displayWidth(Bare) <= Width)
    return keepFront(Short, Width - 1) + ")";
  return keepFront(Bare, Width);
}

} // namespace awaitlens
