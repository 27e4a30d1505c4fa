// A timer callback locks a weak pointer before it starts a document's autosave. The strong
// reference ends with the callback, and the workspace closes the document during the write.
#include "tide.h"
#include <map>

tide::eventual<int> write_file(std::string contents) {
  co_await tide::pause(4);
  co_return static_cast<int>(contents.size());
}

class Document : public std::enable_shared_from_this<Document> {
  std::string text;
  int saved_size = 0;

  tide::eventual<> autosave() {
#if !BUG
    auto self = shared_from_this();
#endif
    int size = co_await write_file(text);
    saved_size = size; // expect: dangling-argument unstable-borrow
  }

public:
  void type(std::string more) {
    text += more;
    tide::soon([weak = weak_from_this()] {
      if (auto document = weak.lock())
        (void)document->autosave(); // expect: dangling-argument unstable-borrow
    });
  }
};

class Workspace {
  std::map<int, std::shared_ptr<Document>> documents;

public:
  void open(int id) { documents[id] = std::make_shared<Document>(); }
  void edit(int id, std::string text) { documents.at(id)->type(std::move(text)); }
  void close(int id) { documents.erase(id); } // expect: dangling-argument unstable-borrow
};

tide::eventual<> user(Workspace &workspace) {
  workspace.open(1);
  workspace.edit(1, long_word());
  co_await tide::pause(2);
  workspace.close(1);
}

int main() {
  Workspace workspace;
  tide::finish(user(workspace));
}
