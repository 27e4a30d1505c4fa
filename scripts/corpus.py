"""The real code that the scripts measure, and the checks that they compare with."""
from pathlib import Path

BOOST = Path("/usr/share/doc/libboost1.81-doc/examples/libs")
EXAMPLES = [BOOST / name for name in [
    "asio/example/cpp20/coroutines/chat_server.cpp",
    "asio/example/cpp20/coroutines/echo_server_with_deferred.cpp",
    "asio/example/cpp20/coroutines/refactored_echo_server.cpp",
    "asio/example/cpp20/coroutines/timeout.cpp",
    "asio/example/cpp20/channels/throttling_proxy.cpp",
    "beast/example/http/server/awaitable/http_server_awaitable.cpp",
]]
TIDY_CHECKS = "-checks=-*," + ",".join([
    "cppcoreguidelines-avoid-capturing-lambda-coroutines",
    "cppcoreguidelines-avoid-reference-coroutine-parameters",
    "cppcoreguidelines-no-suspend-with-lock",
    "misc-coroutine-hostile-raii",
])
