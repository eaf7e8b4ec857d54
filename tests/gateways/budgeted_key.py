"""Gives LiteLLM one key with a budget of $10, whose spend is the number in the file $SPEND.

It stands in for LiteLLM's database, whose engine no package registry carries, and so also for `/key/info`.
"""

import os
from pathlib import Path

import litellm
from fastapi import Depends
from litellm.proxy._types import UserAPIKeyAuth
from litellm.proxy.auth.user_api_key_auth import user_api_key_auth
from litellm.proxy.proxy_server import app


def spend():
    return float(Path(os.environ["SPEND"]).read_text())


async def admit(request, api_key):
    assert api_key == os.environ["LITELLM_MASTER_KEY"]
    if spend() >= 10 and "messages" in request.url.path:
        raise litellm.BudgetExceededError(current_cost=spend(), max_budget=10)
    return UserAPIKeyAuth(api_key=api_key)


@app.get("/key/info", dependencies=[Depends(user_api_key_auth)])
def info():
    return {"info": {"spend": spend(), "max_budget": 10, "budget_reset_at": "2099-01-01T00:00:00+00:00"}}


app.router.routes.insert(0, app.router.routes.pop())
