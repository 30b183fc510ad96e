"""A strict API on Python's own HTTP server. It prints its port, and echoes what it receives."""
import gzip
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

attempts = {}
go_on = threading.Event()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def answer(self, status, body, *headers):
        self.send_response(status, "As Asked")
        for name, value in [*headers, ("Content-Length", len(body))]:
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        route = self.path.split("?")[0].rsplit("/", 1)[-1]
        as_json = ("Content-Type", "application/json")
        if route in ("search", "orders"):
            attempts[route] = attempts.get(route, 0) + 1
            text = b"%s %d %s" % (b"busy" if attempts[route] < 3 else b"done", attempts[route], body)
            self.answer(429 if attempts[route] < 3 else 200, gzip.compress(text), ("Content-Encoding", "gzip"))
        elif route == "graphql" and b"status" in body:
            self.answer(200, b'{"errors":[{"message":"Unknown argument status"}]}', as_json)
        elif route == "events":
            self.send_response(200)
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(b"first")
            go_on.wait(60)
            self.wfile.write(b"last")
        elif route == "go-on":
            go_on.set()
            self.answer(302, b"", ("Location", "/elsewhere"))
        else:
            seen = ("X-Seen", f"{self.command} {self.path}")
            self.answer(200, body, seen, ("Set-Cookie", "a=1"), ("Set-Cookie", "b=2"), as_json)

    def finish(self):
        # Like any busy server, it takes a moment to close a connection that it no longer reads.
        time.sleep(0.3)
        super().finish()

    do_GET = do_POST = do_DELETE = serve


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
