"""Sends each argument to a fresh OpenSysML kernel, and prints the time and reply of each."""

import json
import os
import subprocess
import sys
import tempfile
import time

from jupyter_client import BlockingKernelClient, write_connection_file
from jupyter_opensysml_kernel.binary import bundled_binary

LIMIT_SECONDS = 300


def execute(client, command):
    printed = []

    def keep(message):
        content = message["content"]
        texts = [content.get("text"), content.get("data", {}).get("text/plain"), content.get("evalue")]
        printed.extend(filter(None, texts))

    started = time.perf_counter()
    client.execute_interactive(command, timeout=LIMIT_SECONDS, output_hook=keep, allow_stdin=False)
    return {"seconds": time.perf_counter() - started, "reply": "\n".join(printed)}


with tempfile.TemporaryDirectory() as folder:
    connection = os.path.join(folder, "connection.json")
    sockets = os.path.join(folder, "kernel")
    write_connection_file(connection, transport="ipc", ip=sockets, key=os.urandom(16).hex().encode())
    kernel = subprocess.Popen([bundled_binary(), "-connection-file", connection], stdout=sys.stderr)
    client = BlockingKernelClient(connection_file=connection)
    try:
        client.load_connection_file()
        client.start_channels(hb=False)
        client.wait_for_ready(timeout=LIMIT_SECONDS)
        print(json.dumps([execute(client, command) for command in sys.argv[1:]]))
    finally:
        client.stop_channels()
        kernel.terminate()
        kernel.wait()
