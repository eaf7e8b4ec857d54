"""Takes the same arguments and signal as the other hosts. task.js describes them."""

import asyncio
import json
import signal
import sys

from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, ResultMessage


async def main(program, prompt, resume=None):
    options = ClaudeAgentOptions(cli_path=program, permission_mode="auto", resume=resume)
    async with ClaudeSDKClient(options) as client:
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGUSR2, lambda: loop.create_task(client.interrupt()))
        await client.query(prompt)
        async for message in client.receive_response():
            if isinstance(message, ResultMessage):
                cancelled = message.subtype == "error_during_execution"
                print(json.dumps({"text": message.result, "session": message.session_id, "cancelled": cancelled}))


asyncio.run(main(*sys.argv[1:]))
