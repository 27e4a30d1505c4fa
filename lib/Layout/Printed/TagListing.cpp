#include "Layout/Printed/TagListing.h"

#include "Layout/Tags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// Only a debugger reads this, and passes keep it.
constexpr StringRef FunctionKey = "targetFuncName: \"";

bool isCoroutine(const ListedFunction &Listed) {
  return Listed.Text.contains("@llvm.coro.begin(");
}

/// What the tagging of all functions shares.
struct Module {
  ListedTypes &Types;
  const ListedMetadata &Metadata;
  RecordWriter Records;
  TaggedListing Tagged;
  DenseMap<const char *, unsigned> Subprograms{};
};

class Tagger {
public:
  Tagger(const ListedFunction &Listed, Module &Whole)
      : Listed(Listed), Whole(Whole), Index(Whole.Tagged.Functions.size()),
        Scope(numberAfter(Listed.Header, " !dbg !")) {}

  void run() {
    findHomes();
    for (const ListedValue &Incoming : Listed.Arguments)
      addArgument(Incoming);
    for (const ListedBlock &Block : Listed.Blocks)
      for (const ListedValue &Each : Block.Values)
        if (Each.Opcode == "alloca")
          add(Each);
        else
          addInstruction(Each);
    write();
    declare();
  }

  /// Its own attributes, such as `minsize`, may contradict these.
  void skip() {
    auto [Front, Group] = Listed.Header.rsplit(" #");
    assert(!Group.empty() && "Clang gives each definition attributes");
    StringRef Rest = Listed.Text.substr(Group.begin() - Listed.Text.begin());
    Whole.Tagged.Text.append(Front)
        .append(" noinline optnone")
        .append(Rest.drop_while(isDigit));
    declare();
  }

private:
  void declare() {
    StringRef Subprogram = Whole.Metadata.follow(Listed.Header, " !dbg !");
    Whole.Subprograms[Subprogram.begin()] = Index;
    Whole.Tagged.Declarations.push_back(declarationKey(
        Whole.Metadata.fileNameOf(Subprogram),
        ListedMetadata::pointOf(Subprogram).Line,
        unescaped(Subprogram.split("(name: \"").second.split('"').first)));
    Whole.Tagged.Functions.push_back({Listed.Symbol, std::move(Cells)});
  }

  /// The locals that the prologue copies the arguments to.
  void findHomes() {
    StringMap<const ListedValue *> Objects;
    StringMap<StringRef> CastFrom;
    for (const ListedValue &Each : Listed.Blocks.front().Values) {
      if (Each.Opcode == "alloca") {
        Objects[Each.Name] = &Each;
      } else if (auto [Value, Address] = Each.stored(); !Value.empty()) {
        while (CastFrom.contains(Value))
          Value = CastFrom[Value];
        Homes.try_emplace(Value, Objects.lookup(Address));
      } else {
        for (StringRef Operand : namesIn(Each.Rest, '%'))
          if (Each.isCast())
            CastFrom[Each.Name] = Operand;
          else if (Each.Opcode == "getelementptr" && Objects.contains(Operand))
            Objects[Each.Name] = Objects.lookup(Operand);
      }
    }
  }

  unsigned add(const ListedValue &Storage) {
    auto [Entry, New] = Indices.try_emplace(Storage.Name, Cells.size());
    if (!New)
      return Entry->second;
    Cell &Added = Cells.emplace_back();
    if (!all_of(Storage.Name, isDigit))
      Added.Name = unescaped(Storage.Name);
    if (Storage.Opcode == "alloca")
      if (std::optional<ListedStorage> Kept = Whole.Types.storageOf(Storage)) {
        Added.Size = Kept->Size;
        Added.Align = Kept->Align;
        if (auto *Class = dyn_cast<StructType>(Kept->Type))
          Added.TypeName = Class->hasName() ? Class->getName() : "";
      }
    NewNames[Storage.Name] = cellTag({Index, Entry->second});
    return Entry->second;
  }

  void addArgument(const ListedValue &Incoming) {
    const ListedValue *Home = Incoming.Rest.contains("byval(")
                                  ? nullptr
                                  : Homes.lookup(Incoming.Name);
    unsigned Added = add(Home ? *Home : Incoming);
    Cells[Added].Incoming = true;
    // A cell may arrive in two registers, and no two values share a name.
    if (Home)
      NewNames[Incoming.Name] =
          cellTag({Index, Added}) + std::to_string(NewNames.size());
  }

  StringRef locationOf(const ListedValue &Each) const {
    return Whole.Metadata.follow(Each.Rest, "!dbg !");
  }

  void addInstruction(const ListedValue &User) {
    StringRef Location = locationOf(User);
    Point Where = ListedMetadata::pointOf(Location);
    TaggedListing &Tagged = Whole.Tagged;
    if (!User.Name.empty()) {
      NewNames[User.Name] = numberTag(TagKind::Value, Tagged.Origins.size());
      Tagged.Origins.push_back({Index, Where});
    }
    StringRef Callee = User.callee();
    if (std::string Symbol = unescaped(Callee);
        Tagged.Coroutines.contains(Symbol))
      Tagged.Calls.push_back(
          {Symbol, {{Index, Whole.Metadata.fileNameOf(Location), Where}}});
    for (StringRef Operand : namesIn(User.Rest, '%'))
      if (auto Found = Indices.find(Operand);
          Found != Indices.end() && Cells[Found->second].Size)
        noteUse(Cells[Found->second], Where,
                Callee.starts_with("llvm.lifetime."));
  }

  void writeRenamed(StringRef Text) {
    std::string &Out = Whole.Tagged.Text;
    const char *Written = Text.begin();
    forEachName(Text, '%', [&](StringRef Spelled, StringRef Name) {
      auto Found = NewNames.find(Name);
      if (Found == NewNames.end())
        return;
      Out.append(std::exchange(Written, Spelled.end()), Spelled.begin());
      Out.append("%\"").append(Found->second).append("\"");
    });
    Out.append(Written, Text.end());
  }

  void write() {
    const char *Written = Listed.Text.begin();
    auto WriteTo = [&](const char *End) {
      writeRenamed(StringRef(Written, End - Written));
      Written = End;
    };
    if (Scope && isCoroutine(Listed))
      for (const ListedBlock &Block : Listed.Blocks)
        for (const ListedValue &Each : Block.Values) {
          // As far as the line break before it.
          WriteTo(Each.Text.begin() - 1);
          if (Each.callee() == "llvm.coro.save")
            Whole.Tagged.Text += Whole.Records.markSuspension(
                Index, ListedMetadata::pointOf(locationOf(Each)), *Scope);
          WriteTo(Each.Text.end());
          if (Each.Opcode == "alloca")
            Whole.Tagged.Text += Whole.Records.followCell(
                {Index, Indices[Each.Name]}, Cells[Indices[Each.Name]].Size,
                *Scope);
          else if (StringRef Type = Each.callee();
                   Type.consume_front("llvm.coro.size."))
            Whole.Tagged.Text += Whole.Records.followFrameSize(
                Index, formatv("{} %\"{}\"", Type, NewNames[Each.Name]).str(),
                *Scope);
        }
    WriteTo(Listed.Text.end());
  }

  const ListedFunction &Listed;
  Module &Whole;
  unsigned Index;
  std::optional<uint64_t> Scope;
  std::vector<Cell> Cells;
  StringMap<unsigned> Indices;
  StringMap<const ListedValue *> Homes;
  StringMap<std::string> NewNames;
};

} // namespace

TaggedListing tagListing(StringRef Text, ListedTypes &Types, RecordForm Form,
                         const StringSet<> &Skipped) {
  ListedMetadata Metadata(Text);
  Module Whole{Types, Metadata, RecordWriter(Form, Metadata.nextNumber())};
  TaggedListing &Tagged = Whole.Tagged;
  std::vector<ListedFunction> Functions;
  for (StringRef Rest = Text; auto Next = takeFunction(Rest);) {
    if (isCoroutine(*Next))
      Tagged.Coroutines[Next->Symbol] = Functions.size();
    Functions.push_back(std::move(*Next));
  }
  const char *Written = Text.begin();
  for (const ListedFunction &Each : Functions) {
    Tagged.Text.append(std::exchange(Written, Each.Text.end()),
                       Each.Text.begin());
    if (Skipped.contains(Each.Symbol))
      Tagger(Each, Whole).skip();
    else
      Tagger(Each, Whole).run();
  }
  for (StringRef Line : split(StringRef(Written, Text.end() - Written), '\n')) {
    auto Found = Whole.Subprograms.find(Line.substr(Line.find(" = ")).begin());
    if (Found != Whole.Subprograms.end() && Line.consume_back(")"))
      Tagged.Text += formatv("{}, {}{}\")\n", Line, FunctionKey, Found->second);
    else
      Tagged.Text.append(Line).append("\n");
  }
  Tagged.Text += Whole.Records.definitions();
  return std::move(Tagged);
}

std::string declarationKey(StringRef FileName, unsigned Line, StringRef Name) {
  return formatv("{}:{}:{}", FileName, Line, Name.split('<').first);
}

std::optional<unsigned> functionInSubprogram(StringRef Subprogram) {
  return numberAfter(Subprogram, FunctionKey);
}

} // namespace awaitlens
