// The two formats that a code host shows beside a diff.
#include "Config/Spelling.h"
#include "Model/Identification.h"
#include "Report/Findings.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"
#include "Json/JsonMapping.h"

namespace awaitlens {
namespace {

/// A finding, a failed unit, or a function that was not fully checked.
struct Annotation {
  Location Where;
  Severity Level = Severity::Error;
  std::string Check;
  std::string Message;
  std::vector<std::string> Details;
  std::string Fingerprint;
};

Annotation annotate(const Finding &Found) {
  Annotation Shown{Found.Where, Found.Level,
                   RulePrefix.str() + std::string(nameOf(Found.Kind)),
                   Found.Message};
  for (const Note &Step : Found.Notes)
    Shown.Details.push_back(toString(Step.Where) + ": " + Step.Message);
  if (!Found.Advice.empty())
    Shown.Details.push_back(Found.Advice);
  Shown.Fingerprint = Found.Fingerprint;
  return Shown;
}

Annotation annotate(const Unit &Failed) {
  Annotation Shown{{Failed.File},
                   Severity::Error,
                   RulePrefix.str() + "failed-unit",
                   "this unit could not be analysed"};
  if (Failed.Error)
    for (llvm::StringRef Line :
         llvm::split(llvm::StringRef(*Failed.Error).trim(), '\n'))
      Shown.Details.push_back(Line.str());
  Shown.Fingerprint = llvm::toHex(
      llvm::SHA256::hash(llvm::arrayRefFromStringRef(Failed.File)), true);
  return Shown;
}

Annotation annotate(const UncheckedFunction &Subject) {
  return {Subject.Where,
          Severity::Note,
          RulePrefix.str() + "not-fully-checked",
          describeUnchecked(Subject),
          {},
          digestOf(Subject.Where.File + '\n' + Subject.Function)};
}

std::vector<Annotation> annotations(const Result &Document) {
  std::vector<Annotation> All;
  for (const Unit &Each : Document.Units)
    if (Each.Status == UnitStatus::Failed)
      All.push_back(annotate(Each));
  for (const Finding &Each : Document.Findings)
    All.push_back(annotate(Each));
  for (const UncheckedFunction &Each : Document.Unchecked)
    All.push_back(annotate(Each));
  return All;
}

/// A workflow command is one line, and a property also ends at ':' or ','.
std::string escapeCommand(llvm::StringRef Text, llvm::StringRef Also = "") {
  std::string Escaped;
  for (char Letter : validUtf8(Text)) {
    if (llvm::StringRef("%\r\n").contains(Letter) || Also.contains(Letter))
      Escaped += "%" + llvm::toHex(llvm::StringRef(&Letter, 1));
    else
      Escaped += Letter;
  }
  return Escaped;
}

void writeCommand(const Annotation &Shown, llvm::raw_ostream &OS) {
  constexpr const char *CommandOfLevel[] = {"notice", "warning", "error"};
  OS << "::" << CommandOfLevel[static_cast<size_t>(Shown.Level)]
     << " file=" << escapeCommand(Shown.Where.File, ":,");
  if (Shown.Where.Line != 0)
    OS << ",line=" << Shown.Where.Line;
  if (Shown.Where.Column != 0)
    OS << ",col=" << Shown.Where.Column;
  std::string Text = printable(Shown.Message);
  for (const std::string &Detail : Shown.Details)
    Text += "\n" + printable(Detail);
  OS << ",title=" << Shown.Check << "::" << escapeCommand(Text) << '\n';
}

/// The gutter makes each line code in Markdown, and no workflow command.
std::string plainLines(const Annotation &Each) {
  std::string Text =
      "    | " +
      printable(toString(Each.Where) + ": " + std::string(nameOf(Each.Level)) +
                ": " + Each.Message + " [" + Each.Check + "]") +
      '\n';
  for (const std::string &Detail : Each.Details)
    Text += "    |   " + printable(Detail) + '\n';
  // The runner obeys its older commands anywhere in a line.
  return llvm::join(llvm::split(validUtf8(Text), "##["), "## [");
}

void writeOverflow(llvm::ArrayRef<Annotation> Rest, llvm::raw_ostream &OS,
                   llvm::raw_ostream &Summary) {
  // GitHub drops a step's whole summary when it passes 1 MiB.
  constexpr size_t MostSummaryBytes = 900'000;
  std::string Count = countOf(Rest.size(), "more finding");
  OS << "::notice title=awaitlens::" << Count
     << " than a step can annotate: see the job's summary, or this step's "
        "log\n";
  Summary << "\n### awaitlens: " << Count << " than a step can annotate\n\n";
  size_t Bytes = 0;
  for (const Annotation &Each : Rest) {
    std::string Text = plainLines(Each);
    OS << Text;
    Bytes += Text.size();
    if (Bytes <= MostSummaryBytes)
      Summary << Text;
  }
  if (Bytes > MostSummaryBytes)
    Summary << "\nThe others are in the step's log.\n";
}

} // namespace

void writeGitHubAnnotations(const Result &Document, llvm::raw_ostream &OS,
                            llvm::raw_ostream &Summary) {
  // A step shows ten of each level. One notice is kept to point at the rest.
  std::array<unsigned, 3> Room = {9, 10, 10};
  std::vector<Annotation> Rest;
  for (Annotation &Each : annotations(Document)) {
    unsigned &Left = Room[static_cast<size_t>(Each.Level)];
    if (Left == 0) {
      Rest.push_back(std::move(Each));
      continue;
    }
    --Left;
    writeCommand(Each, OS);
  }
  if (!Rest.empty())
    writeOverflow(Rest, OS, Summary);
}

void writeGitLabReport(const Result &Document, llvm::raw_ostream &OS) {
  constexpr const char *NameOfLevel[] = {"info", "major", "critical"};
  llvm::json::Array Issues;
  for (const Annotation &Each : annotations(Document)) {
    using llvm::json::Object;
    Issues.push_back(Object{
        {"description", validUtf8(Each.Message)},
        {"content",
         Object{{"body", validUtf8(llvm::join(Each.Details, "\n"))}}},
        {"check_name", Each.Check},
        {"fingerprint", validUtf8(Each.Fingerprint)},
        {"severity", NameOfLevel[static_cast<size_t>(Each.Level)]},
        {"location",
         Object{{"path", validUtf8(Each.Where.File)},
                {"lines", Object{{"begin", std::max(Each.Where.Line, 1U)}}}}}});
  }
  llvm::json::OStream(OS, 2).value(std::move(Issues));
  OS << '\n';
}

} // namespace awaitlens
