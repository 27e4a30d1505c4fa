#include "Config/Yaml.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace awaitlens {

namespace yaml = llvm::yaml;

/// Builds the tree, and keeps the first error.
class YamlDocument {
public:
  YamlDocument(llvm::StringRef Text, llvm::StringRef FileName)
      : Stream(llvm::MemoryBufferRef(Text, FileName), Sources),
        Start(Text.data()) {
    Sources.setDiagHandler(record, this);
  }

  YamlNode parse() {
    yaml::document_iterator Current = Stream.begin();
    YamlNode Root = convert(Current->getRoot(), Start, 0);
    if (Failure || ++Current == Stream.end())
      return Root;
    YamlNode Extra = convert(Current->getRoot(), Start, 0);
    if (Extra.Shape != YamlNode::Kind::Null)
      Extra.fail("expected one YAML document, found a second");
    return Root;
  }

  void fail(const char *Position, const llvm::Twine &Problem) {
    Sources.PrintMessage(llvm::SMLoc::getFromPointer(Position),
                         llvm::SourceMgr::DK_Error, Problem);
  }

  std::optional<std::string> Failure;

private:
  static void record(const llvm::SMDiagnostic &Error, void *Context) {
    auto &Self = *static_cast<YamlDocument *>(Context);
    if (!Self.Failure)
      Self.Failure = llvm::formatv("{0}:{1}:{2}: {3}", Error.getFilename(),
                                   Error.getLineNo(), Error.getColumnNo() + 1,
                                   Error.getMessage());
  }

  /// Near stands in for the position of an empty value, which has none.
  YamlNode convert(yaml::Node *Source, const char *Near, unsigned Depth) {
    YamlNode Node;
    Node.Document = this;
    Node.Position = Near;
    if (!Source || Failure || llvm::isa<yaml::NullNode>(Source))
      return Node;
    if (const char *Own = Source->getSourceRange().Start.getPointer())
      Node.Position = Own;
    // An alias's range is that of the token after it.
    if (auto *Alias = llvm::dyn_cast<yaml::AliasNode>(Source))
      Node.Position = Alias->getName().data() - 1;
    if (Depth > MaxYamlDepth)
      Node.fail("nested deeper than the limit of " + llvm::Twine(MaxYamlDepth) +
                " levels");
    else if (!Source->getRawTag().empty())
      Node.fail("a value that begins with '!' must be quoted");
    else if (auto *Mapping = llvm::dyn_cast<yaml::MappingNode>(Source))
      convertMapping(*Mapping, Node, Depth);
    else if (auto *Sequence = llvm::dyn_cast<yaml::SequenceNode>(Source))
      convertSequence(*Sequence, Node, Depth);
    else
      convertScalar(*Source, Node);
    return Node;
  }

  static void convertScalar(yaml::Node &Source, YamlNode &Node) {
    Node.Shape = YamlNode::Kind::Scalar;
    llvm::SmallString<64> Storage;
    if (auto *Plain = llvm::dyn_cast<yaml::ScalarNode>(&Source))
      Node.Text = Plain->getValue(Storage);
    else if (auto *Block = llvm::dyn_cast<yaml::BlockScalarNode>(&Source))
      Node.Text = Block->getValue().trim();
    else
      Node.fail("aliases are not supported; a glob that begins with '*' must "
                "be quoted");
  }

  void convertSequence(yaml::SequenceNode &Source, YamlNode &Node,
                       unsigned Depth) {
    Node.Shape = YamlNode::Kind::Sequence;
    for (yaml::Node &Element : Source) {
      Node.Elements.push_back(convert(&Element, Node.Position, Depth + 1));
      if (Failure)
        return;
    }
  }

  void convertMapping(yaml::MappingNode &Source, YamlNode &Node,
                      unsigned Depth) {
    Node.Shape = YamlNode::Kind::Mapping;
    llvm::StringSet<> Seen;
    for (yaml::KeyValueNode &Entry : Source) {
      YamlNode Key = convert(Entry.getKey(), Node.Position, Depth + 1);
      if (!Seen.insert(Key.scalar()).second)
        Key.fail("the key '" + Key.scalar() + "' is given twice");
      if (Failure)
        return;
      YamlNode Value = convert(Entry.getValue(), Key.Position, Depth + 1);
      if (Failure)
        return;
      Node.Entries.push_back({std::move(Key), std::move(Value)});
    }
  }

  llvm::SourceMgr Sources;
  yaml::Stream Stream;
  const char *Start;
};

void YamlNode::fail(const llvm::Twine &Problem) const {
  Document->fail(Position, Problem);
}

llvm::StringRef YamlNode::scalar() const {
  if (Shape == Kind::Null)
    fail("a value is missing");
  else if (Shape != Kind::Scalar)
    fail(llvm::Twine("expected a single value, found a ") +
         (Shape == Kind::Mapping ? "mapping" : "list"));
  return Text;
}

bool YamlNode::boolean() const {
  std::optional<bool> Value = yaml::parseBool(scalar());
  if (!Value)
    fail("expected true or false, found '" + scalar() + "'");
  return Value.value_or(false);
}

llvm::ArrayRef<YamlNode> YamlNode::list() const {
  if (Shape == Kind::Null || Shape == Kind::Sequence)
    return Elements;
  return *this;
}

std::vector<std::string> YamlNode::strings() const {
  std::vector<std::string> Strings;
  for (const YamlNode &Each : list())
    Strings.push_back(Each.scalar().str());
  return Strings;
}

llvm::ArrayRef<YamlEntry> YamlNode::entries() const {
  if (Shape == Kind::Sequence)
    fail("expected 'key: value' pairs, found a list");
  else if (Shape == Kind::Scalar)
    fail("expected 'key: value' pairs, found '" + scalar().take_front(60) +
         "'");
  return Entries;
}

llvm::ArrayRef<YamlEntry>
YamlNode::entries(llvm::ArrayRef<llvm::StringRef> Keys) const {
  for (const YamlEntry &Entry : entries())
    if (!llvm::is_contained(Keys, Entry.Key.scalar())) {
      Entry.Key.fail(unknownName("key", Entry.Key.scalar(), Keys));
      return {};
    }
  return Entries;
}

llvm::Error readYaml(llvm::StringRef Text, llvm::StringRef FileName,
                     llvm::function_ref<void(const YamlNode &)> Read) {
  // The scanner needs a terminator, and stops at a Latin-1 byte in a comment.
  std::string Terminated =
      llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
  YamlDocument Document(Terminated, FileName);
  YamlNode Root = Document.parse();
  if (!Document.Failure)
    Read(Root);
  if (Document.Failure)
    return llvm::createStringError(*Document.Failure);
  return llvm::Error::success();
}

} // namespace awaitlens
