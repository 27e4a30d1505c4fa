// The open documents, what is known of each, and the jobs that find out.
//
// The server analyses nothing itself. It forks a job, which sees the documents
// as they are then, and gives the job up as soon as any of them changes.
#ifndef AWAITLENS_LSP_WORKBENCH_H
#define AWAITLENS_LSP_WORKBENCH_H

#include "Lsp/Drawing.h"
#include "Lsp/FileWatch.h"
#include "Lsp/Tasks.h"

namespace awaitlens {

using Clock = std::chrono::steady_clock;

class Workbench {
public:
  struct Listener {
    std::function<void(const Document &, json::Array Diagnostics)> Publish;
    std::function<void(llvm::StringRef)> Log;
    /// The frames that the editor was given may be wrong by now.
    std::function<void()> Refresh;
  };

  Workbench(ServerSettings Settings, Listener Editor);
  Workbench(const Workbench &) = delete;
  Workbench &operator=(const Workbench &) = delete;
  ~Workbench();

  /// Null if it is not open.
  const Document *find(const std::string &Uri) const;
  /// Opens it, or replaces it. While somebody types, the analysis waits.
  void update(Document Shown, bool IsTyping);
  void close(const std::string &Uri);
  void closeAll();
  /// Some file on the disk may have changed.
  void recheck();

  /// Each is null until it is ready. Uri is open.
  const Drawing *findings(const std::string &Uri) const;
  const Drawing *ready(const std::string &Uri, Extra Wanted) const;
  /// Also starts the job, once the findings are there. If those failed, it
  /// gives that failure.
  const Drawing *demand(const std::string &Uri, Extra Wanted);
  /// Where Extra::Page is written.
  std::string pageOf(const std::string &Uri);

  /// Takes the jobs' reports, and starts what is due.
  void advance();
  /// Call advance when one of these can be read, and at the latest then.
  std::vector<int> descriptors() const;
  Clock::time_point nextTurn() const;

private:
  struct Task {
    std::unique_ptr<Job> Running;
    std::optional<Drawing> Drawn;
    /// It began while the project was still being analysed.
    bool WasEarly = false;
  };
  /// All of it is of the documents as they are now.
  struct Knowledge {
    std::optional<Drawing> Findings;
    std::map<Extra, Task> Tasks;
    std::optional<json::Array> Published;
  };

  void forget(Clock::duration Delay);
  bool noticeChanges();
  void watchSetUp(const std::string &Path);
  std::unique_ptr<Job>
  start(llvm::function_ref<void(const TaskContext &)> Work);
  void receive(Job &From, llvm::function_ref<void(Drawing)> Take);
  void advanceCheck();
  void advanceTask(const Document &Shown, Extra Wanted, Task &Each);
  void publish(const Document &Shown);

  ServerSettings Settings;
  Listener Editor;
  OpenDocuments Open;
  std::map<std::string, Knowledge> Known;
  /// The one that was edited last.
  std::string Active;
  std::unique_ptr<Job> Checking;
  std::optional<Clock::time_point> CheckAt;
  /// Databases and configurations; and the files that open units read.
  FileWatch SetUp, Sources;
  Clock::time_point WatchAt;
  /// The editor has asked for frames, and should be told to ask again.
  bool ShowsFrames = false, OwesRefresh = false;
  /// Holds the reports. Empty until one is wanted.
  llvm::SmallString<128> Scratch;
};

} // namespace awaitlens

#endif
