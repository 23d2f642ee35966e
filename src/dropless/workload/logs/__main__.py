"""GET /NAMESPACE gives its log lines on this node, each as JSON. With ?follow=1, new ones follow.

The kubelet's own way takes an inotify instance for each followed container, and Linux allows 128.
"""

import json
import os
import signal
import sys
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

from .files import Namespace

PORT = 8080
POLLS_A_SECOND = 20


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        name, _, query = self.path.removeprefix("/").partition("?")
        self.send_response(200)
        self.send_header("Content-Type", "application/x-ndjson")
        self.end_headers()
        if name == "_version":  # no namespace has such a name
            self.wfile.write(os.environ["VERSION"].encode())
            return
        with closing(Namespace(Path("/var/log/pods"), name)) as namespace, suppress(ConnectionError):
            for poll in count():
                text = "".join(f"{json.dumps(line)}\n" for line in namespace.lines())
                if text or not poll % POLLS_A_SECOND:  # only a write shows that the reader has gone
                    self.wfile.write(text.encode() or b"\n")
                if query != "follow=1":
                    return
                time.sleep(1 / POLLS_A_SECOND)

    def log_message(self, format: str, *args: object) -> None:
        """Nobody reads this program's own log."""


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    ThreadingHTTPServer.request_queue_size = 128
    ThreadingHTTPServer(("0.0.0.0", PORT), Handler).serve_forever()
