"""A pod of the cluster's self-test. It turns Ready once it has reached every node through the Service."""

import os
import signal
import socket
import socketserver
import sys
import threading
import time
from contextlib import suppress

PORT, READY_PORT = 8080, 8081


class Answer(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        self.request.sendall(os.environ["NODE"].encode())


def reach(nodes: int) -> None:
    """Prints how far it has come whenever that changes: the last line is the cause of a failure."""
    reached: set[str] = set()
    address = last = ""
    while len(reached) < nodes:
        with suppress(OSError):
            address = address or socket.gethostbyname("peers")
            with socket.create_connection((address, PORT), timeout=0.3) as connection:
                reached |= set(connection.recv(256).decode().split())
        if (now := " ".join(["reached", *sorted(reached)]) if address else "no-dns") != last:
            print(last := now)
        time.sleep(0.03)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    server = socketserver.TCPServer(("0.0.0.0", PORT), Answer)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print("no-dns")
    reach(int(sys.argv[1]))
    socketserver.TCPServer(("0.0.0.0", READY_PORT), socketserver.BaseRequestHandler).serve_forever()
