#include "Layout/Printed/ListedTypes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace awaitlens {

Error ListedTypes::read(StringRef Module) {
  std::string Text;
  for (StringRef Line : split(Module.split("\ndefine ").first, '\n'))
    if (Line.starts_with("target datalayout") || Line.starts_with("%"))
      Text += (Line + "\n").str();
  SMDiagnostic Failure;
  Definitions = parseAssemblyString(Text, Failure, Context, &Names);
  if (!Definitions)
    return createStringError(Failure.getMessage() + " in '" +
                             Failure.getLineContents() + "'");
  // Each parse would copy them all.
  for (auto &[Name, Named] : std::exchange(Names.NamedTypes, {}))
    Known[Name] = Named;
  return Error::success();
}

void ListedTypes::addFrame(StringRef Symbol, uint64_t Size) {
  Known[(Symbol + ".Frame").str()] =
      ArrayType::get(Type::getInt8Ty(Context), Size);
}

std::optional<ListedStorage> ListedTypes::storageOf(const ListedValue &Listed) {
  SmallVector<StringRef> Operands = Listed.operands();
  if (Operands.empty())
    return std::nullopt;
  StringRef Spelled =
      Listed.Opcode.empty() ? Operands[0].split("byval(").second : Operands[0];
  Names.NamedTypes.clear();
  for (StringRef Each : namesIn(Spelled, '%'))
    if (std::string Name = unescaped(Each); Known.contains(Name))
      Names.NamedTypes[Name] = Known[Name];
  SMDiagnostic Failure;
  unsigned Length = 0;
  Type *Stored = parseTypeAtBeginning(Spelled.str(), Length, Failure,
                                      *Definitions, &Names);
  if (!Stored || !Stored->isSized())
    return std::nullopt;
  uint64_t Count = 1;
  if (Listed.Opcode == "alloca" && Operands.size() > 1 &&
      Operands[1].starts_with("i"))
    Count = numberAfter(Operands[1], " ").value_or(0);
  return ListedStorage{Stored,
                       Count * Definitions->getDataLayout()
                                   .getTypeAllocSize(Stored)
                                   .getKnownMinValue(),
                       numberAfter(Listed.Rest, " align ").value_or(1)};
}

} // namespace awaitlens
