#include "Arguments.h"

#include "Config/Spelling.h"
#include "Driver/Output.h"
#include "llvm/ADT/StringExtras.h"

using llvm::createStringError;
using llvm::StringRef;

namespace awaitlens {
namespace {

struct Spelled {
  const Option *Known = nullptr;
  StringRef Name;
  std::optional<StringRef> Value;
};

/// Takes "--top", "--top=3", "-j" and "-j3".
Spelled split(const Command &Chosen, StringRef Word) {
  auto [Name, Value] = Word.split('=');
  if (const Option *Known = Chosen.find(Name))
    return {Known, Name, Name == Word ? std::nullopt : std::optional(Value)};
  if (const Option *Short = Chosen.find(Word.take_front(2)))
    return {Short, Word.take_front(2), Word.drop_front(2)};
  return {nullptr, Name};
}

llvm::Error unknownOption(const Command &Chosen, StringRef Name) {
  if (Chosen.find("-p") && !Name.starts_with("--") &&
      !Chosen.find(("-" + Name).str()))
    return createStringError("unknown option '" + Name +
                             "'; compiler flags go after --");
  std::vector<StringRef> Valid = {"--help"};
  for (const OptionGroup &Group : Chosen.Groups)
    for (const Option &Each : Group.Options)
      Valid.push_back(Each.Alias.empty() ? Each.Name : Each.Alias);
  return createStringError(unknownName("option", Name, Valid));
}

llvm::Error checkValue(const Spelled &Given) {
  const Option &Known = *Given.Known;
  if (Known.Value.empty() && Given.Value)
    return createStringError(Given.Name + " takes no value");
  if (!Known.Value.empty() && !Known.ValueIsOptional &&
      Given.Value.value_or("").empty())
    return createStringError(Given.Name + " needs a value: " + Known.Value);
  if (!Known.Choices.empty() && !llvm::is_contained(Known.Choices, Given.Value))
    return createStringError(Given.Name + " takes one of " +
                             llvm::join(Known.Choices, ", ") + ", not '" +
                             Given.Value.value_or("") + "'");
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Arguments> Arguments::parse(const Command &Chosen,
                                           llvm::ArrayRef<const char *> Words) {
  Arguments Parsed;
  Parsed.Chosen = &Chosen;
  while (!Words.empty()) {
    StringRef Word = Words.consume_front();
    if (Word == "--") {
      if (!Chosen.find("-p"))
        return createStringError(Chosen.Name + " takes no compiler flags");
      Parsed.CompilerFlags.emplace(Words.begin(), Words.end());
      break;
    }
    if (!Word.starts_with("-") || Word == "-") {
      Parsed.Operands.push_back(Word.str());
      continue;
    }
    Spelled Given = split(Chosen, Word);
    if (!Given.Known)
      return unknownOption(Chosen, Given.Name);
    if (!Given.Value && !Given.Known->Value.empty() &&
        !Given.Known->ValueIsOptional && !Words.empty() &&
        StringRef(Words.front()) != "--")
      Given.Value = Words.consume_front();
    if (llvm::Error Invalid = checkValue(Given))
      return Invalid;
    Parsed.Values[Given.Known->Name].emplace_back(Given.Value.value_or(""));
  }
  return Parsed;
}

llvm::ArrayRef<std::string> Arguments::values(StringRef Name) const {
  auto Found = Values.find(Name);
  if (Found == Values.end())
    return {};
  return Found->second;
}

std::string Arguments::value(StringRef Name) const {
  if (has(Name))
    return values(Name).back();
  const Option *Known = Chosen->find(Name);
  return Known && !Known->Choices.empty() ? Known->Choices.front().str() : "";
}

llvm::Error Arguments::readNumber(StringRef Name, unsigned &Out) const {
  if (has(Name) && !llvm::to_integer(value(Name), Out, 10))
    return invalid(Name, "a whole number");
  return llvm::Error::success();
}

llvm::Error Arguments::readBytes(StringRef Name, std::optional<uint64_t> &Out,
                                 uint64_t BareUnit) const {
  if (!has(Name))
    return llvm::Error::success();
  llvm::Expected<uint64_t> Bytes = parseByteCount(value(Name), BareUnit);
  if (!Bytes)
    return createStringError(Name + ": " + toString(Bytes.takeError()));
  Out = *Bytes;
  return llvm::Error::success();
}

llvm::Error Arguments::invalid(StringRef Name, StringRef Wanted) const {
  return createStringError(Name + " takes " + Wanted + ", not '" + value(Name) +
                           "'");
}

std::vector<std::string> Arguments::outputs() const {
  std::vector<std::string> Paths;
  for (llvm::StringRef Name : {"-o", "--write-baseline"})
    if (has(Name))
      Paths.push_back(value(Name));
  return Paths;
}

llvm::Error Arguments::checkOutputs(llvm::ArrayRef<std::string> Inputs) const {
  for (const std::string &Path : outputs())
    if (llvm::Error Refused = checkWritable(Path, Inputs))
      return Refused;
  return llvm::Error::success();
}

} // namespace awaitlens
