"""What the Python tests' websites and stand-in models share."""

import json
from http.server import BaseHTTPRequestHandler


class QuietHandler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def body(self):
        return self.rfile.read(int(self.headers["Content-Length"]))

    def reply(self, body, kind="text/html"):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def scripted_turn(messages, calls, last_words):
    """The chat completion that makes the next of `calls`, each a tool and its arguments, or else ends."""
    turn = sum(message["role"] == "assistant" for message in messages)
    message = {"role": "assistant", "content": last_words}
    if turn < len(calls):
        call = {"name": calls[turn][0], "arguments": json.dumps(calls[turn][1])}
        message = {"role": "assistant", "tool_calls": [{"id": f"c{turn}", "type": "function", "function": call}]}
    return {"choices": [{"message": message, "finish_reason": "stop"}]}
