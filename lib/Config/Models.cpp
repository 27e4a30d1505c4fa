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
  if (Text == "last")
    return ArgumentEffect::Last;
  uint16_t Position = 0;
  if (Text.getAsInteger(10, Position))
    Node.fail("'" + Text + "' is no argument: expected a position from 0, " +
              "'this', 'last' or 'all'");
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

template <typename Named>
Named readNamed(const YamlNode &Node, llvm::StringRef Kind) {
  Named Model;
  for (const auto &[Key, Value] : Node.entries({"names", "is"})) {
    if (Key.scalar() == "names")
      Model.Names = Value.strings();
    else
      Model.Traits =
          readTraits<typename decltype(Model.Traits)::value_type>(Value);
  }
  if (Model.Names.empty())
    Node.fail(Kind + " needs 'names'");
  return Model;
}

} // namespace

LibraryModels readModels(const YamlNode &Node) {
  LibraryModels Models;
  for (const auto &[Key, Value] : Node.entries({"functions", "types", "roles"}))
    for (const YamlNode &Each : Value.list()) {
      if (Key.scalar() == "functions")
        Models.Functions.push_back(readFunction(Each));
      else if (Key.scalar() == "types")
        Models.Types.push_back(readNamed<TypeModel>(Each, "a type's model"));
      else
        Models.Roles.push_back(readNamed<RoleModel>(Each, "a role"));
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
