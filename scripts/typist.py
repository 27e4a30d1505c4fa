"""Times a language server, from an edit to the diagnostics of the new text."""

import json
import statistics
import subprocess
import time
from pathlib import Path

EDITS = 7
# In which a server may prepare for the next edit, as it could while somebody reads.
PAUSE_SECONDS = 6


def seconds_per_edit(command: list[str], file: Path) -> float:
    """The median, by the clock. Each edit adds a function to the end of the file."""
    with subprocess.Popen(command, cwd=file.parent, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        def send(method: str, parameters: dict[str, object], **more: int) -> None:
            assert server.stdin
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **more})
            server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
            server.stdin.flush()

        def await_diagnostics(version: int) -> None:
            assert server.stdout
            while True:
                length = int(server.stdout.readline().split()[1])
                server.stdout.readline()
                message = json.loads(server.stdout.read(length))
                if (message.get("method") == "textDocument/publishDiagnostics"
                        and message["params"].get("version") == version):
                    errors = [each for each in message["params"]["diagnostics"]
                              if each["severity"] == 1]
                    assert not errors, errors
                    return

        uri, text = file.as_uri(), file.read_text()
        send("initialize", {"capabilities": {}, "rootUri": file.parent.as_uri()}, id=1)
        send("initialized", {})
        send("textDocument/didOpen",
             {"textDocument": {"uri": uri, "languageId": "cpp", "version": 0, "text": text}})
        await_diagnostics(0)
        time.sleep(PAUSE_SECONDS)
        times = []
        for version in range(1, EDITS + 1):
            text += f"void typed{version}() {{}}\n"
            start = time.monotonic()
            send("textDocument/didChange", {"textDocument": {"uri": uri, "version": version},
                                            "contentChanges": [{"text": text}]})
            await_diagnostics(version)
            times.append(time.monotonic() - start)
        send("shutdown", {}, id=2)
        send("exit", {})
    return statistics.median(times)
