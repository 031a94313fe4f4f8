"""Drives Offstage with the official Python SDK, in both generations and over both transports."""

import asyncio
import base64
import contextlib
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp_types import ElicitResult

PROGRAM = os.environ.get("OFFSTAGE_PROGRAM", str(Path(__file__).parents[2] / "build/offstage"))


async def eventually(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


class PythonSdk(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        asyncio.get_running_loop().set_debug(False)
        self.hanging = 0
        model = await self.enterAsyncContext(await asyncio.start_server(self.hang, "127.0.0.1"))
        home = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "OFFSTAGE_HOME": str(home / "offstage")}
        (home / "offstage").mkdir()
        (home / "offstage/config.toml").write_text(
            "[agents.default]\nlocal = true\n[preview]\nbar = false\nauto_show = false\n"
            f'[model]\nname = "hangs"\nurl = "http://127.0.0.1:{model.sockets[0].getsockname()[1]}/v1"\n'
        )
        self.note = home / "note.txt"
        self.note.touch()
        self.addCleanup(self.offstage, "shutdown", "--force")

    async def hang(self, reader, writer):
        self.hanging += 1
        await reader.read()
        self.hanging -= 1
        writer.close()

    def offstage(self, *words):
        return json.loads(subprocess.check_output([PROGRAM, *words, "--json"], env=self.env))

    def stdio(self):
        return StdioServerParameters(command=PROGRAM, args=["mcp"], env=self.env)

    async def http(self):
        address = self.offstage("mcp", "--print-http")
        client = httpx2.AsyncClient(headers={"Authorization": f"Bearer {address['token']}"}, timeout=60)
        return streamable_http_client(address["url"], http_client=await self.enterAsyncContext(client))

    async def lists_acts_sees_approves_and_cancels(self, server, mode, version):
        questions = []

        async def approve(_context, params):
            questions.append(params.message)
            return ElicitResult(action="accept", content={"approve": True})

        async with Client(server, mode=mode, elicitation_callback=approve) as client:
            self.assertEqual(client.protocol_version, version)
            self.assertIn("perform", [tool.name for tool in (await client.list_tools()).tools])
            await client.call_tool("open_app", {"app": "org.xfce.mousepad", "files": [str(self.note)]})
            await client.call_tool("perform", {"action": "fill", "role": "textbox", "text": "Approved"})
            self.assertIn('"Approved"', questions[-1])
            await client.call_tool("perform", {"action": "shortcut", "keys": "ctrl+s"})
            await eventually(lambda: self.note.read_text() == "Approved")
            image = (await client.call_tool("screenshot", {})).content[1]
            self.assertEqual(base64.b64decode(image.data)[:2], b"\xff\xd8")

            task = asyncio.create_task(client.call_tool("computer_use_task", {"goal": "Hang"}))
            await eventually(lambda: self.hanging == 1)
            task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await task
            await eventually(lambda: self.hanging == 0)
            await eventually(lambda: self.offstage("status")["sessions"][-1]["state"] == "stopped")

    async def test_handshake_over_stdio(self):
        await self.lists_acts_sees_approves_and_cancels(self.stdio(), "legacy", "2025-11-25")

    async def test_handshake_over_http(self):
        await self.lists_acts_sees_approves_and_cancels(await self.http(), "legacy", "2025-11-25")

    async def test_stateless_over_stdio(self):
        await self.lists_acts_sees_approves_and_cancels(self.stdio(), "auto", "2026-07-28")

    async def test_stateless_over_http(self):
        await self.lists_acts_sees_approves_and_cancels(await self.http(), "auto", "2026-07-28")


if __name__ == "__main__":
    unittest.main()
