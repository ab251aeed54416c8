"""Completes a panel through the official Python MCP client, in each way that it can connect."""
import asyncio
import os
import re
import sys

from mcp import Client, StdioServerParameters


async def panel(mode):
    server = StdioServerParameters(command=sys.argv[1], args=["mcp"], env=dict(os.environ))
    async with Client(server, mode=mode) as client:
        tools = [tool.name for tool in (await client.list_tools()).tools]
        result = await client.call_tool("consult_panel", {"problem": "Should we shard the orders table?"})
        while run := re.search(r'still working.*id "([^"]+)"', result.content[0].text):
            result = await client.call_tool("consult_result", {"id": run[1]})
        assert len(tools) == 3 and not result.is_error and "approval" in result.content[0].text, result
        print(f"mcp ({mode}): protocol {client.protocol_version}, {result.content[0].text.splitlines()[-1]}")


for mode in ("2026-07-28", "auto", "legacy"):
    asyncio.run(panel(mode))
