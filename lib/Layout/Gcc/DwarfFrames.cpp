#include "Layout/Gcc/DwarfFrames.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace awaitlens {
namespace {

DWARFDie typeOf(DWARFDie Entry) {
  return Entry.getAttributeValueAsReferencedDie(DW_AT_type);
}

DWARFDie withoutSugar(DWARFDie Type) {
  while (Type && is_contained({DW_TAG_typedef, DW_TAG_const_type,
                               DW_TAG_volatile_type, DW_TAG_restrict_type},
                              Type.getTag()))
    Type = typeOf(Type);
  return Type;
}

bool isClass(DWARFDie Type) {
  return Type && is_contained({DW_TAG_structure_type, DW_TAG_class_type,
                               DW_TAG_union_type},
                              Type.getTag());
}

bool holdsPointer(DWARFDie Type) {
  Type = withoutSugar(Type);
  if (!Type)
    return false;
  if (Type.getTag() == DW_TAG_array_type)
    return holdsPointer(typeOf(Type));
  if (!isClass(Type))
    return is_contained({DW_TAG_pointer_type, DW_TAG_reference_type,
                         DW_TAG_rvalue_reference_type},
                        Type.getTag());
  return any_of(Type.children(), [](DWARFDie Part) {
    return is_contained({DW_TAG_member, DW_TAG_inheritance}, Part.getTag()) &&
           !Part.find(DW_AT_declaration) && holdsPointer(typeOf(Part));
  });
}

DwarfField readField(DWARFDie Member) {
  DWARFDie Type = typeOf(Member);
  DwarfField Field;
  Field.Name = toStringRef(Member.find(DW_AT_name));
  if (DWARFDie Class = withoutSugar(Type); isClass(Class))
    Field.ClassName = toStringRef(Class.find(DW_AT_name)).split('<').first;
  raw_string_ostream Stream(Field.Type);
  dumpTypeQualifiedName(Type, Stream);
  Field.Offset = toUnsigned(Member.find(DW_AT_data_member_location), 0);
  Field.Size = Type.getTypeSize(Member.getDwarfUnit()->getAddressByteSize())
                   .value_or(UINT64_MAX);
  Field.HoldsPointer = holdsPointer(Type);
  return Field;
}

/// DWARFDie::getDeclFile fails on a value that GCC shares among several
/// entries.
std::string fileOf(DWARFDie Entry) {
  DWARFUnit *Unit = Entry.getDwarfUnit();
  std::string Name;
  if (const auto *Lines = Unit->getContext().getLineTableForUnit(Unit))
    Lines->getFileNameByIndex(toUnsigned(Entry.find(DW_AT_decl_file), 0), "",
                              DILineInfoSpecifier::FileLineInfoKind::RawValue,
                              Name);
  return Name;
}

DwarfFrame readFrame(DWARFDie Type, StringRef Symbol) {
  DwarfFrame Frame;
  Frame.Symbol = Symbol;
  Frame.FileName = sys::path::filename(fileOf(Type));
  Frame.Line = Type.getDeclLine();
  Frame.Column = toUnsigned(Type.find(DW_AT_decl_column), 0);
  Frame.Size = toUnsigned(Type.find(DW_AT_byte_size), 0);
  Frame.Align = toUnsigned(Type.find(DW_AT_alignment), 1);
  for (DWARFDie Member : Type.children())
    if (Member.getTag() == DW_TAG_member)
      Frame.Fields.push_back(readField(Member));
  // A class with its virtual table in another unit has no size in this one.
  uint64_t End = Frame.Size;
  for (DwarfField &Field : reverse(Frame.Fields)) {
    Field.Size = std::min(Field.Size, End - Field.Offset);
    End = Field.Offset;
  }
  return Frame;
}

} // namespace

Expected<std::vector<DwarfFrame>> readDwarfFrames(std::string ObjectFile) {
  // LLVM knows the sections by their usual names, and skips dots before those.
  constexpr StringLiteral Prefix = ".gnu.debuglto_";
  for (size_t At = 0; (At = ObjectFile.find(Prefix, At)) != std::string::npos;)
    ObjectFile.replace(At, Prefix.size(), Prefix.size(), '.');
  auto Opened = object::ObjectFile::createObjectFile({ObjectFile, "unit.o"});
  if (!Opened)
    return createStringError("cannot read GCC's output: " +
                             toString(Opened.takeError()));
  std::vector<DwarfFrame> Frames;
  std::unique_ptr<DWARFContext> Debug = DWARFContext::create(
      **Opened, DWARFContext::ProcessDebugRelocations::Process, nullptr, "",
      consumeError, consumeError);
  for (const std::unique_ptr<DWARFUnit> &Unit : Debug->compile_units())
    for (const DWARFDebugInfoEntry &Entry : Unit->dies()) {
      if (Entry.getTag() != DW_TAG_structure_type)
        continue;
      DWARFDie Type(Unit.get(), &Entry);
      StringRef Name = toStringRef(Type.find(DW_AT_name));
      if (Name.consume_back(".Frame") && Type.find(DW_AT_byte_size))
        Frames.push_back(readFrame(Type, Name));
    }
  return Frames;
}

} // namespace awaitlens
