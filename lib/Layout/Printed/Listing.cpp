#include "Layout/Printed/Listing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlens {
namespace {

bool isNameLetter(char Letter) {
  return isAlnum(Letter) || StringRef("-$._").contains(Letter);
}

/// Text starts with a name or a string. A quote inside one is escaped.
StringRef takeName(StringRef Text) {
  return Text.starts_with('"') ? Text.take_front(Text.find('"', 1) + 1)
                               : Text.take_while(isNameLetter);
}

StringRef lastName(StringRef Operand) {
  SmallVector<StringRef> Names = namesIn(Operand, '%');
  return !Names.empty() && Operand.rtrim('"').ends_with(Names.back())
             ? Names.back()
             : "";
}

/// What follows the name of the first global that is called or defined.
StringRef afterCallee(StringRef Text, StringRef *Callee = nullptr) {
  StringRef Rest;
  for (char Sigil : {'@', '%'})
    forEachName(Text, Sigil, [&](StringRef Written, StringRef Name) {
      StringRef Next = Text.substr(Written.end() - Text.begin());
      if (Next.size() > Rest.size() && Next.consume_front("(")) {
        Rest = Next;
        if (Callee)
          *Callee = Sigil == '@' ? Name : "";
      }
    });
  return Rest;
}

ListedValue readValue(StringRef Text) {
  ListedValue Read{.Text = Text};
  Text = Text.ltrim();
  if (Text.consume_front("%")) {
    StringRef Written = takeName(Text);
    Read.Name = Written.trim('"');
    Text = Text.substr(Written.size() + StringRef(" = ").size());
  }
  for (StringRef Marker : {"tail ", "musttail ", "notail "})
    Text.consume_front(Marker);
  Read.Opcode = Text.take_until(
      [](char Next) { return isSpace(Next) || Next == '(' || Next == ','; });
  Read.Rest = Text.substr(Read.Opcode.size()).ltrim();
  return Read;
}

} // namespace

void forEachName(StringRef Text, char Sigil,
                 function_ref<void(StringRef, StringRef)> Visit) {
  for (size_t At = 0; At < Text.size();) {
    if (Text[At] == Sigil) {
      StringRef Name = takeName(Text.substr(At + 1));
      Visit(Text.substr(At, Name.size() + 1), Name.trim('"'));
      At += Name.size() + 1;
    } else if (Text[At] == '"') {
      At += std::max<size_t>(takeName(Text.substr(At)).size(), 1);
    } else {
      ++At;
    }
  }
}

SmallVector<StringRef> namesIn(StringRef Text, char Sigil) {
  SmallVector<StringRef> Names;
  forEachName(Text, Sigil,
              [&](StringRef, StringRef Name) { Names.push_back(Name); });
  return Names;
}

std::string unescaped(StringRef Name) {
  std::string Plain;
  while (!Name.empty()) {
    if (!Name.consume_front("\\") || Name.starts_with("\\")) {
      Plain += Name.front();
      Name = Name.drop_front();
    } else {
      Plain += fromHex(Name.take_front(2));
      Name = Name.substr(2);
    }
  }
  return Plain;
}

SmallVector<StringRef> splitOperands(StringRef Text) {
  SmallVector<StringRef> Operands;
  size_t Start = 0, At = 0;
  for (int Depth = 0; At < Text.size(); ++At) {
    if (Text[At] == '"')
      At = std::min(Text.find('"', At + 1), Text.size() - 1);
    else if (StringRef("([{<").contains(Text[At]))
      ++Depth;
    else if (StringRef(")]}>").contains(Text[At]) && --Depth < 0)
      break;
    else if (Text[At] == ',' && Depth == 0)
      Operands.push_back(Text.slice(std::exchange(Start, At + 1), At).trim());
  }
  if (At > Start)
    Operands.push_back(Text.slice(Start, At).trim());
  return Operands;
}

std::optional<uint64_t> numberAfter(StringRef Text, StringRef Key) {
  uint64_t Number = 0;
  if (Text.split(Key).second.consumeInteger(10, Number))
    return std::nullopt;
  return Number;
}

StringRef ListedValue::callee() const {
  StringRef Callee;
  if (Opcode == "call" || Opcode == "invoke")
    afterCallee(Rest, &Callee);
  return Callee;
}

SmallVector<StringRef> ListedValue::operands() const {
  if (Opcode == "call" || Opcode == "invoke")
    return splitOperands(afterCallee(Rest));
  return splitOperands(Opcode.starts_with("#") ? Rest.drop_front() : Rest);
}

std::pair<StringRef, StringRef> ListedValue::stored() const {
  if (Opcode != "store")
    return {};
  SmallVector<StringRef> Parts = operands();
  Parts.resize(2);
  return {lastName(Parts[0]), lastName(Parts[1])};
}

bool ListedValue::isCast() const {
  return is_contained({"trunc", "zext", "sext", "fptrunc", "fpext", "fptoui",
                       "fptosi", "uitofp", "sitofp", "ptrtoint", "ptrtoaddr",
                       "inttoptr", "bitcast", "addrspacecast"},
                      Opcode);
}

bool ListedValue::isDebugRecord() const {
  return Opcode.starts_with("#") || callee().starts_with("llvm.dbg.");
}

std::optional<ListedFunction> takeFunction(StringRef &Text) {
  size_t Start = Text.find("\ndefine "), End = Text.find("\n}\n", Start);
  if (End == StringRef::npos)
    return std::nullopt;
  ListedFunction Read{.Text = Text.slice(Start + 1, End)};
  Text = Text.substr(End);
  StringRef Body, Symbol;
  std::tie(Read.Header, Body) = Read.Text.split('\n');
  for (StringRef Each : splitOperands(afterCallee(Read.Header, &Symbol)))
    if (StringRef Name = lastName(Each); !Name.empty())
      Read.Arguments.push_back({Name, "", Each, Each});
  Read.Symbol = unescaped(Symbol);

  for (StringRef Line : split(Body, '\n')) {
    if (Line.empty() || Line.starts_with(";") ||
        Line.starts_with("  uselistorder"))
      continue;
    if (!Line.starts_with(" ")) {
      Read.Blocks.push_back({takeName(Line).trim('"')});
      continue;
    }
    if (Read.Blocks.empty())
      Read.Blocks.emplace_back();
    std::vector<ListedValue> &Values = Read.Blocks.back().Values;
    bool Continues = Line.starts_with("  ]") ||
                     (Line.starts_with("   ") && !Line.starts_with("    #"));
    if (Continues && !Values.empty())
      for (StringRef *Part : {&Values.back().Rest, &Values.back().Text})
        *Part = StringRef(Part->begin(), Line.end() - Part->begin());
    else
      Values.push_back(readValue(Line));
  }
  return Read;
}

ListedMetadata::ListedMetadata(StringRef Module) {
  for (StringRef Line : split(Module.substr(Module.find("\n!")), '\n'))
    if (unsigned Number = 0; Line.consume_front("!") &&
                             !Line.consumeInteger(10, Number) &&
                             Number < Module.size()) {
      Nodes.resize(std::max<size_t>(Nodes.size(), Number + 1));
      Nodes[Number] = Line;
    }
}

StringRef ListedMetadata::follow(StringRef Text, StringRef Key) const {
  std::optional<uint64_t> Number = numberAfter(Text, Key);
  return Number && *Number < Nodes.size() ? Nodes[*Number] : "";
}

Point ListedMetadata::pointOf(StringRef Location) {
  return {static_cast<unsigned>(numberAfter(Location, "line: ").value_or(0)),
          static_cast<unsigned>(numberAfter(Location, "column: ").value_or(0))};
}

StringRef ListedMetadata::subprogramOf(StringRef Location) const {
  while (!Location.empty() && !Location.contains("!DISubprogram("))
    Location = follow(Location, "scope: !");
  return Location;
}

std::string ListedMetadata::fileNameOf(StringRef Location) const {
  if (Location.contains("!DILocation("))
    Location = follow(Location, "scope: !");
  StringRef File = follow(Location, "file: !").split("filename: ").second;
  return sys::path::filename(unescaped(takeName(File).trim('"'))).str();
}

} // namespace awaitlens
