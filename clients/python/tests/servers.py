import json
import os
import subprocess
import urllib.request
from pathlib import Path

REPOSITORY = Path(os.environ["TEST_REPOSITORY"])
CREDENTIALS = Path(os.environ["TEST_CREDENTIALS"])


class Server:
    def __init__(self, *flags, address="127.0.0.1:0"):
        command = [os.environ["TEST_BINARY"], "serve", "--grpc-addr", address, "--http-addr", "127.0.0.1:0", *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE)
        serving = json.loads(self.process.stderr.readline())
        self.grpc, self.http = serving["grpc"], serving["http"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def metrics(self):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return opener.open(f"http://{self.http}/metrics").read().decode()

    def has_answered(self):
        return 'plumbline_calls_total{code="OK"' in self.metrics()
