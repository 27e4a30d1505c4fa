#include "Json/Json.h"
#include "Sample.h"
#include "Support/Workspace.h"
#include "Json/JsonMapping.h"
#include <set>

namespace awaitlens::test {
namespace {

std::string errorOf(llvm::StringRef Text) {
  return llvm::toString(parseResult(Text, "r.json").takeError());
}

std::string replaced(std::string Text, std::string_view Old,
                     std::string_view New) {
  return Text.replace(Text.find(Old), Old.size(), New);
}

TEST(Json, ReadsWhatItWrote) {
  Result Sample = sampleResult("\"\\\n\x1B</script>\xC3\xA9");
  for (const std::string &Text :
       {toJson(Sample), "\xEF\xBB\xBF" + toJson(Sample, 2) + "\r\n"})
    EXPECT_TRUE(llvm::cantFail(parseResult(Text, "r.json")) == Sample);
}

TEST(Json, BytesThatAreNotUtf8AreReplaced) {
  Result Read = llvm::cantFail(parseResult(toJson(sampleResult("\xE9")), ""));
  EXPECT_EQ(Read.Coroutines[0].Name, "app::read\xEF\xBF\xBD");
}

TEST(Json, SkipsTheKeysOfALaterRelease) {
  std::string Text = replaced(toJson(sampleResult()), "\"units\"",
                              R"("novel":{"units":[1.5,null]},"units")");
  EXPECT_TRUE(llvm::cantFail(parseResult(Text, "")) == sampleResult());
}

TEST(Json, RefusesDamageByName) {
  std::string Good = toJson(sampleResult());
  const std::pair<std::string, const char *> Cases[] = {
      {"", "the file is empty or not JSON"},
      {Good.substr(0, Good.size() / 2), "the file is truncated"},
      {Good + Good, "not JSON"},
      {"[]", "expected an object, found an array"},
      {"{}", "the key 'schema_version' is missing"},
      {R"({"units": 1, "schema_version": 7})", "unknown schema version 7"},
      {replaced(Good, "\"size\":120", "\"size\":\"120\""),
       "$.coroutines[0].frame.size: expected an integer"},
      {replaced(Good, "\"size\":120", "\"size\":-1"), "found -1"},
      {replaced(Good, "\"padding\"", "\"pad\""), "unknown value 'pad'"},
      {replaced(Good, "\"dead\":[1]", "\"dead\":[3]"),
       "$.coroutines[0].states[2].dead: variable 3 is out of range"},
      {"{\"x\":" + std::string(100000, '['), "deeper than the limit of 64"}};
  for (const auto &[Text, Cause] : Cases) {
    EXPECT_TRUE(errorOf(Text).starts_with("r.json: "));
    EXPECT_TRUE(has(errorOf(Text), Cause));
  }
}

/// Holds docs/schema.json against the model's types, optional fields included.
class SchemaWalk {
public:
  explicit SchemaWalk(const llvm::json::Object &Root) : Root(Root) {}

  template <typename T>
  void compare(const llvm::json::Object &Schema, const std::string &Path) {
    if (std::optional<llvm::StringRef> Link = Schema.getString("$ref")) {
      const auto *Target =
          Root.getObject("$defs")->getObject(Link->rsplit('/').second);
      ASSERT_TRUE(Target) << Path;
      if (Seen.emplace(Target, typeid(T).name()).second)
        compare<T>(*Target, Path);
    } else if constexpr (std::is_enum_v<T>) {
      EXPECT_TRUE(Schema.getArray("enum") &&
                  *Schema.getArray("enum") == llvm::json::Array(spellings(T{})))
          << Path;
    } else if constexpr (std::is_same_v<T, bool>) {
      EXPECT_TRUE(Schema.getString("type") == "boolean") << Path;
    } else if constexpr (std::is_integral_v<T>) {
      EXPECT_TRUE(Schema.getString("type") == "integer") << Path;
    } else if constexpr (std::is_same_v<T, std::string>) {
      EXPECT_TRUE(Schema.getString("type") == "string") << Path;
    } else if constexpr (detail::IsVector<T>) {
      ASSERT_TRUE(Schema.getObject("items")) << Path;
      compare<typename T::value_type>(*Schema.getObject("items"), Path);
    } else if constexpr (detail::IsMap<T>) {
      ASSERT_TRUE(Schema.getObject("additionalProperties")) << Path;
      compare<typename T::mapped_type>(
          *Schema.getObject("additionalProperties"), Path);
    } else {
      compareFields<T>(Schema, Path);
    }
  }

private:
  /// Always written, but results of the first release lack them.
  template <typename T> static bool isAddedLater(std::string_view Key) {
    if (Key == "kind")
      return std::is_same_v<T, CoroutineCall> || std::is_same_v<T, GraphEdge>;
    if (Key == "elided")
      return std::is_same_v<T, EntryPoint>;
    return llvm::is_contained({"allocates_because", "borrowed", "causes",
                               "chosen", "hidden", "holds", "live_lines",
                               "macros", "resume_indices", "routes",
                               "stored_bytes", "targets", "unchecked", "waste"},
                              Key);
  }

  template <typename T>
  void compareFields(const llvm::json::Object &Schema,
                     const std::string &Path) {
    const llvm::json::Object *Properties = Schema.getObject("properties");
    ASSERT_TRUE(Properties) << Path;
    llvm::json::Array Required;
    size_t Count = 0;
    T Value;
    T::fields(Value, [&]<typename Field>(const char *Key, Field &) {
      ++Count;
      if (!detail::IsOptional<Field> && !isAddedLater<T>(Key))
        Required.push_back(Key);
      const llvm::json::Object *Property = Properties->getObject(Key);
      ASSERT_TRUE(Property) << Path << "." << Key << " is not in the schema";
      if constexpr (detail::IsOptional<Field>)
        compare<typename Field::value_type>(*Property, Path + "." + Key);
      else
        compare<Field>(*Property, Path + "." + Key);
    });
    EXPECT_EQ(Properties->size(), Count) << Path;
    EXPECT_TRUE(*Schema.getArray("required") == Required) << Path;
  }

  const llvm::json::Object &Root;
  std::set<std::pair<const void *, std::string>> Seen;
};

TEST(Json, TheSchemaDescribesEveryFieldAndValue) {
  llvm::json::Value Schema = llvm::cantFail(
      llvm::json::parse(Workspace().read(sourcePath("docs/schema.json"))));
  SchemaWalk(*Schema.getAsObject()).compare<Result>(*Schema.getAsObject(), "$");
}

TEST(Json, TheSchemaTellsGoodFromBad) {
  std::string Good = toJson(sampleResult());
  EXPECT_TRUE(isValidResult(Good));
  EXPECT_FALSE(isValidResult(replaced(Good, "\"padding\"", "\"pad\"")));
}

} // namespace
} // namespace awaitlens::test
