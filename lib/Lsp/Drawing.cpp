#include "Lsp/Drawing.h"

#include "llvm/Support/FormatVariadic.h"

namespace awaitlens {

static void fields(auto &Self, auto &&Visit) {
  Visit("uri", Self.Uri);
  Visit("unit", Self.Unit);
  Visit("diagnostics", Self.Diagnostics);
  Visit("actions", Self.Actions);
  Visit("lenses", Self.Lenses);
  Visit("hints", Self.Hints);
  Visit("hovers", Self.Hovers);
  Visit("prospects", Self.Prospects);
  Visit("failure", Self.Failure);
  Visit("has_limits", Self.HasLimits);
  Visit("is_partial", Self.IsPartial);
}

static json::Value toJSON(const Anchored &Each) {
  return json::Array{Each.Where, Each.Value};
}

static bool fromJSON(const json::Value &Pair, Anchored &Read, json::Path At) {
  const json::Array *Both = Pair.getAsArray();
  if (!Both || Both->size() != 2)
    return false;
  Read.Value = Both->back();
  return fromJSON(Both->front(), Read.Where, At);
}

static bool fromJSON(const json::Value &Object, Drawing &Read, json::Path At) {
  json::ObjectMapper Mapper(Object, At);
  bool IsValid = Mapper;
  fields(Read, [&](llvm::StringLiteral Key, auto &Member) {
    IsValid = IsValid && Mapper.map(Key, Member);
  });
  return IsValid;
}

std::string Drawing::encode() const {
  json::Object All;
  fields(*this,
         [&](llvm::StringRef Key, const auto &Member) { All[Key] = Member; });
  return llvm::formatv("{0}", json::Value(std::move(All)));
}

llvm::Expected<Drawing> Drawing::decode(llvm::StringRef Text) {
  return json::parse<Drawing>(Text);
}

static bool sharesLine(lsp::Range Within, const Anchored &Each) {
  return Each.Where.start.line <= Within.end.line &&
         Within.start.line <= Each.Where.end.line;
}

void appendValues(llvm::ArrayRef<Anchored> All, json::Array &Values,
                  std::optional<lsp::Range> Within) {
  for (const Anchored &Each : All)
    if (!Within || sharesLine(*Within, Each))
      Values.push_back(Each.Value);
}

bool anyOnLines(llvm::ArrayRef<Anchored> All, lsp::Range Within) {
  return llvm::any_of(All, std::bind_front(sharesLine, Within));
}

} // namespace awaitlens
