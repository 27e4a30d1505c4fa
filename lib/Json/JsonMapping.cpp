#include "Json/JsonMapping.h"
#include "llvm/Support/FormatVariadic.h"
#include <nlohmann/json.hpp>

namespace awaitlens {
namespace {

std::string expectation(const JsonTarget::Shape &Type) {
  if (Type.SetBool)
    return "true or false";
  if (Type.SetInteger)
    return llvm::formatv("an integer from {0} to {1}", Type.Least, Type.Most);
  if (Type.SetString)
    return "a string";
  return Type.Append ? "an array" : "an object";
}

/// Shortens a piece of the input for a message.
std::string excerpt(llvm::StringRef Text, size_t Limit) {
  return validUtf8(Text.take_front(Limit)) + (Text.size() > Limit ? "..." : "");
}

/// Receives the parser's events and stores each value in its target. Values
/// with an empty target are skipped.
class TargetFiller final : public nlohmann::json_sax<nlohmann::json> {
public:
  TargetFiller(JsonTarget Root, llvm::ArrayRef<RequiredKey> Required,
               size_t InputSize)
      : Pending(Root), Required(Required), InputSize(InputSize) {}

  const std::string &failure() const { return Failure; }

  bool null() override {
    JsonTarget Target = nextTarget();
    return !Target.Type || Target.Type->Engage || mismatch(Target, "null");
  }

  bool boolean(bool Value) override {
    JsonTarget Target = nextValue();
    if (!Target.Type)
      return true;
    if (!Target.Type->SetBool)
      return mismatch(Target, Value ? "true" : "false");
    Target.Type->SetBool(Target.Object, Value);
    return true;
  }

  bool number_integer(int64_t Value) override { return integer(Value); }
  bool number_unsigned(uint64_t Value) override { return integer(Value); }

  bool number_float(double, const std::string &Spelling) override {
    JsonTarget Target = nextValue();
    return !Target.Type || mismatch(Target, excerpt(Spelling, 40));
  }

  bool string(std::string &Value) override {
    JsonTarget Target = nextValue();
    if (!Target.Type)
      return true;
    if (!Target.Type->SetString)
      return mismatch(Target, "a string");
    return Target.Type->SetString(Target.Object, Value) ||
           fail("unknown value '" + excerpt(Value, 60) + "'");
  }

  bool binary(binary_t &) override { return fail("binary data"); }

  bool start_object(size_t) override {
    JsonTarget Target = nextValue();
    if (Target.Type && !Target.Type->Field)
      return mismatch(Target, "an object");
    return open(Target, /*IsArray=*/false);
  }

  bool key(std::string &Key) override {
    Level &Object = Levels.back();
    Object.Key = Key;
    Pending = {};
    if (Object.Target.Type)
      Pending = Object.Target.Type->Field(Object.Target.Object, Key);
    llvm::erase(Object.Missing, std::string_view(Key));
    return true;
  }

  bool end_object() override {
    Level Object = Levels.pop_back_val();
    return Object.Missing.empty() ||
           fail("the key '" + std::string(Object.Missing[0]) + "' is missing");
  }

  bool start_array(size_t) override {
    JsonTarget Target = nextValue();
    if (Target.Type && !Target.Type->Append)
      return mismatch(Target, "an array");
    return open(Target, /*IsArray=*/true);
  }

  bool end_array() override {
    Levels.pop_back();
    return true;
  }

  bool parse_error(size_t Position, const std::string &,
                   const nlohmann::json::exception &Cause) override {
    if (Position > InputSize)
      return fail(Levels.empty() ? "the file is empty or not JSON"
                                 : "the file is truncated");
    // The library's message begins with its own error code in brackets.
    return fail("not JSON: " +
                excerpt(llvm::StringRef(Cause.what()).split("] ").second, 200));
  }

private:
  struct Level {
    JsonTarget Target;
    bool IsArray = false;
    size_t Elements = 0;
    std::string Key;
    llvm::SmallVector<std::string_view, 4> Missing;
  };

  JsonTarget nextTarget() {
    if (Levels.empty() || !Levels.back().IsArray)
      return Pending;
    Level &Array = Levels.back();
    ++Array.Elements;
    return Array.Target.Type ? Array.Target.Type->Append(Array.Target.Object)
                             : JsonTarget();
  }

  JsonTarget nextValue() {
    JsonTarget Target = nextTarget();
    if (Target.Type && Target.Type->Engage)
      return Target.Type->Engage(Target.Object);
    return Target;
  }

  template <typename Integer> bool integer(Integer Value) {
    JsonTarget Target = nextValue();
    if (!Target.Type)
      return true;
    if (!Target.Type->SetInteger || std::cmp_less(Value, Target.Type->Least) ||
        std::cmp_greater(Value, Target.Type->Most))
      return mismatch(Target, std::to_string(Value));
    Target.Type->SetInteger(Target.Object, Value);
    return true;
  }

  std::string_view enclosingKey() const {
    for (const Level &Each : llvm::reverse(Levels))
      if (!Each.IsArray)
        return Each.Key;
    return "";
  }

  bool open(JsonTarget Target, bool IsArray) {
    if (Levels.size() == MaxJsonDepth)
      return fail(llvm::formatv("nested deeper than the limit of {0} levels",
                                MaxJsonDepth));
    Level Opened{Target, IsArray};
    if (Target.Type && !IsArray) {
      std::string_view Parent = enclosingKey();
      for (const RequiredKey &Each : Required)
        if (Each.Parent == Parent)
          Opened.Missing.push_back(Each.Key);
    }
    Levels.push_back(std::move(Opened));
    return true;
  }

  bool mismatch(JsonTarget Target, const std::string &Found) {
    return fail("expected " + expectation(*Target.Type) + ", found " + Found);
  }

  bool fail(const std::string &Problem) {
    std::string Path = "$";
    for (const Level &Each : Levels)
      if (Each.Elements > 0)
        Path += "[" + std::to_string(Each.Elements - 1) + "]";
      else if (!Each.Key.empty())
        Path += "." + Each.Key;
    Failure = excerpt(Path, 120) + ": " + Problem;
    return false;
  }

  JsonTarget Pending;
  llvm::ArrayRef<RequiredKey> Required;
  size_t InputSize;
  llvm::SmallVector<Level, 12> Levels;
  std::string Failure;
};

struct VersionOnly {
  std::string_view Key;
  unsigned Version = 0;

  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Key, Self.Version);
  }
};

} // namespace

std::string validUtf8(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

void writeJsonString(llvm::json::OStream &Out, llvm::StringRef Text) {
  if (llvm::json::isUTF8(Text))
    Out.value(Text);
  else
    Out.value(llvm::json::fixUTF8(Text));
}

llvm::Error parseJsonInto(llvm::StringRef Text, JsonTarget Target,
                          llvm::ArrayRef<RequiredKey> Required) {
  TargetFiller Filler(Target, Required, Text.size());
  if (nlohmann::json::sax_parse(Text.begin(), Text.end(), &Filler))
    return llvm::Error::success();
  return llvm::createStringError(Filler.failure());
}

llvm::Error parseVersionedJson(llvm::StringRef Text, JsonTarget Target,
                               llvm::ArrayRef<RequiredKey> Required,
                               std::string_view VersionKey, unsigned Version) {
  llvm::Error Failure = parseJsonInto(Text, Target, Required);
  unsigned Found = *static_cast<unsigned *>(
      Target.Type->Field(Target.Object, VersionKey).Object);
  // Another version may differ in any way, and may say so in its last key.
  if (Failure) {
    VersionOnly Header{VersionKey, Found};
    llvm::consumeError(parseJsonInto(Text, jsonTarget(Header)));
    Found = Header.Version;
  }
  if (Found == Version)
    return Failure;
  llvm::consumeError(std::move(Failure));
  return llvm::createStringError(llvm::formatv(
      "unknown {0} version {1}: this awaitlens reads version {2}",
      llvm::StringRef(VersionKey).split('_').first, Found, Version));
}

} // namespace awaitlens
