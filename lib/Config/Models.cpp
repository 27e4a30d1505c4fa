#include "Config/Models.h"
#include "Config/Yaml.h"

namespace awaitlens {
namespace {

int readArgument(const YamlNode &Node) {
  llvm::StringRef Text = Node.scalar();
  if (Text == "this")
    return ArgumentEffect::This;
  if (Text == "all")
    return ArgumentEffect::All;
  uint16_t Position = 0;
  if (Text.getAsInteger(10, Position))
    Node.fail("'" + Text + "' is no argument: expected a position from 0, " +
              "'this' or 'all'");
  return Position;
}

template <typename Trait> std::vector<Trait> readTraits(const YamlNode &Node) {
  std::vector<Trait> Traits;
  for (const YamlNode &Each : Node.list())
    Traits.push_back(Each.enumerator<Trait>("trait"));
  return Traits;
}

FunctionModel readFunction(const YamlNode &Node) {
  std::vector<llvm::StringRef> Keys = namesOf<Effect>();
  Keys.insert(Keys.begin(), {"names", "is"});
  FunctionModel Model;
  for (const auto &[Key, Value] : Node.entries(Keys)) {
    if (Key.scalar() == "names")
      Model.Names = Value.strings();
    else if (Key.scalar() == "is")
      Model.Traits = readTraits<FunctionTrait>(Value);
    else
      for (const YamlNode &Argument : Value.list())
        Model.Effects.push_back(
            {Key.enumerator<Effect>("effect"), readArgument(Argument)});
  }
  if (Model.Names.empty())
    Node.fail("a function's model needs 'names'");
  return Model;
}

TypeModel readType(const YamlNode &Node) {
  TypeModel Model;
  for (const auto &[Key, Value] : Node.entries({"names", "is"})) {
    if (Key.scalar() == "names")
      Model.Names = Value.strings();
    else
      Model.Traits = readTraits<TypeTrait>(Value);
  }
  if (Model.Names.empty())
    Node.fail("a type's model needs 'names'");
  return Model;
}

} // namespace

LibraryModels readModels(const YamlNode &Node) {
  LibraryModels Models;
  for (const auto &[Key, Value] : Node.entries({"functions", "types"}))
    for (const YamlNode &Each : Value.list()) {
      if (Key.scalar() == "functions")
        Models.Functions.push_back(readFunction(Each));
      else
        Models.Types.push_back(readType(Each));
    }
  return Models;
}

llvm::Expected<LibraryModels> parseModels(llvm::StringRef Text,
                                          llvm::StringRef FileName) {
  LibraryModels Models;
  if (llvm::Error Failure = readYaml(Text, FileName, [&](const YamlNode &Root) {
        for (const YamlEntry &Entry : Root.entries({"models"}))
          Models = readModels(Entry.Value);
      }))
    return std::move(Failure);
  return Models;
}

} // namespace awaitlens
