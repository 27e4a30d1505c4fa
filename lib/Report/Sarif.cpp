#include "Config/Spelling.h"
#include "Model/Identification.h"
#include "Report/Findings.h"
#include "Report/RuleTexts.h"
#include "Report/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "Json/JsonMapping.h"
#include <map>

namespace awaitlens {
namespace {

using llvm::json::Array;
using llvm::json::Object;

constexpr llvm::StringLiteral FailedUnitRule = "failed-unit";
constexpr llvm::StringLiteral FailedUnitHelp =
    "The unit's findings are missing from this run. The message has the cause.";

/// In a message, braces are placeholders and `[a](b)` is a link, which is also
/// how a lambda begins.
Object message(llvm::StringRef Text) {
  bool LooksLinked = Text.contains("](");
  std::string Escaped;
  for (char Letter : validUtf8(Text)) {
    if (Letter == '{' || Letter == '}')
      Escaped += Letter;
    else if (LooksLinked && llvm::StringRef("[]\\").contains(Letter))
      Escaped += '\\';
    Escaped += Letter;
  }
  return Object{{"text", Escaped}};
}

Object artifactLocation(llvm::StringRef File) {
  std::string Uri;
  for (char Letter : File) {
    if (llvm::isAlnum(Letter) || llvm::StringRef("/-._~").contains(Letter))
      Uri += Letter;
    else
      Uri += "%" + llvm::toHex(llvm::StringRef(&Letter, 1));
  }
  if (File.starts_with('/'))
    return Object{{"uri", "file://" + Uri}};
  return Object{{"uri", Uri}, {"uriBaseId", "%SRCROOT%"}};
}

/// SARIF counts characters where Clang counts bytes.
size_t characterColumn(const Location &Where, SourceFiles &Sources) {
  std::optional<llvm::StringRef> Line = Sources.line(Where);
  if (!Line)
    return Where.Column;
  llvm::StringRef Before = Line->take_front(Where.Column - 1);
  Before.consume_front("\xEF\xBB\xBF");
  return 1 + llvm::count_if(validUtf8(Before),
                            [](char Byte) { return (Byte & 0xC0) != 0x80; });
}

Object location(const Location &Where, SourceFiles &Sources) {
  Object Physical{{"artifactLocation", artifactLocation(Where.File)}};
  if (Where.Line != 0) {
    Object Region{{"startLine", Where.Line}};
    if (Where.Column != 0)
      Region["startColumn"] = characterColumn(Where, Sources);
    Physical["region"] = std::move(Region);
  }
  return Object{{"physicalLocation", std::move(Physical)}};
}

void addStory(const Finding &Found, SourceFiles &Sources, Object &Entry) {
  Array Steps;
  Array Related;
  for (const Note &Step : Found.Notes) {
    Object Place = location(Step.Where, Sources);
    Place["message"] = message(Step.Message);
    Steps.push_back(Object{
        {"location", Object(Place)},
        {"properties", Object{{"role", std::string(nameOf(Step.Role))}}}});
    Place["id"] = Related.size();
    Related.push_back(std::move(Place));
  }
  Object Thread{{"locations", std::move(Steps)}};
  Entry["codeFlows"] = Array{Object{{"threadFlows", Array{std::move(Thread)}}}};
  Entry["relatedLocations"] = std::move(Related);
}

Object fix(const Fix &Repair, SourceFiles &Sources) {
  std::map<std::string, Array> ByFile;
  for (const TextEdit &Each : Repair.Edits)
    ByFile[Each.Begin.File].push_back(
        Object{{"deletedRegion",
                Object{{"startLine", Each.Begin.Line},
                       {"startColumn", characterColumn(Each.Begin, Sources)},
                       {"endLine", Each.End.Line},
                       {"endColumn", characterColumn(Each.End, Sources)}}},
               {"insertedContent", Object{{"text", validUtf8(Each.Text)}}}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifactLocation(File)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"description", message(Repair.Description)},
                {"artifactChanges", std::move(Changes)}};
}

Object result(const Finding &Found, SourceFiles &Sources) {
  Object Place = location(Found.Where, Sources);
  if (!Found.Function.empty())
    Place["logicalLocations"] =
        Array{Object{{"fullyQualifiedName", validUtf8(Found.Function)},
                     {"kind", "function"}}};
  Object Entry{{"ruleId", std::string(nameOf(Found.Kind))},
               {"ruleIndex", static_cast<int>(Found.Kind)},
               {"level", std::string(nameOf(Found.Level))},
               {"message", message(Found.Advice.empty()
                                       ? Found.Message
                                       : Found.Message + "\n" + Found.Advice)},
               {"locations", Array{std::move(Place)}},
               {"partialFingerprints",
                Object{{"awaitlens/v1", validUtf8(Found.Fingerprint)}}}};
  if (!Found.Notes.empty())
    addStory(Found, Sources, Entry);
  if (Found.Repair)
    Entry["fixes"] = Array{fix(*Found.Repair, Sources)};
  return Entry;
}

Object tool() {
  Array Rules;
  for (llvm::StringRef Name : namesOf<Rule>()) {
    Rule Kind = *fromName<Rule>(Name);
    std::string Summary = ruleSummary(Kind);
    std::string Sentence = llvm::StringRef(Summary).split(". ").first.str();
    Rules.push_back(Object{
        {"id", Name},
        {"shortDescription", Object{{"text", Sentence}}},
        {"fullDescription", Object{{"text", Summary}}},
        {"help",
         Object{{"text", ruleText(Kind)}, {"markdown", ruleText(Kind)}}},
        {"defaultConfiguration", Object{{"enabled", isOnByDefault(Kind)}}}});
  }
  Rules.push_back(Object{
      {"id", FailedUnitRule},
      {"shortDescription", Object{{"text", "A unit could not be analysed"}}},
      {"fullDescription", Object{{"text", FailedUnitHelp}}},
      {"help", Object{{"text", FailedUnitHelp}}}});
  return Object{{"driver", Object{{"name", "awaitlens"},
                                  {"version", std::string(releaseVersion())},
                                  {"rules", std::move(Rules)}}}};
}

Array failures(const Result &Document, SourceFiles &Sources) {
  Array Failures;
  for (const Unit &Each : Document.Units)
    if (Each.Status == UnitStatus::Failed)
      Failures.push_back(Object{
          {"level", "error"},
          {"message", message("this unit could not be analysed: " +
                              Each.Error.value_or("no cause was recorded"))},
          {"locations", Array{location({Each.File, 1}, Sources)}}});
  return Failures;
}

} // namespace

void writeSarif(const Result &Document, SourceFiles &Sources,
                llvm::raw_ostream &OS) {
  Array Failures = failures(Document, Sources);
  // GitHub discards a whole run that is marked as unsuccessful, so a failed
  // unit is one more result.
  Array Results;
  for (llvm::json::Value Each : Failures) {
    (*Each.getAsObject())["ruleId"] = FailedUnitRule;
    Results.push_back(std::move(Each));
  }
  for (const Finding &Each : Document.Findings)
    Results.push_back(result(Each, Sources));
  Array Notifications = std::move(Failures);
  for (const UncheckedFunction &Each : Document.Unchecked)
    Notifications.push_back(
        Object{{"level", "warning"},
               {"message", message(describeUnchecked(Each))},
               {"locations", Array{location(Each.Where, Sources)}}});
  Object Run{{"tool", tool()},
             {"columnKind", "unicodeCodePoints"},
             {"invocations", Array{Object{{"executionSuccessful", true},
                                          {"toolExecutionNotifications",
                                           std::move(Notifications)}}}},
             {"results", std::move(Results)}};
  llvm::json::OStream(OS, 2).value(Object{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                  "schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", Array{std::move(Run)}}});
  OS << '\n';
}

} // namespace awaitlens
