// An MCP server for tests. Its one tool asks the user a question, and gives back the answer.
// With `--http` it prints its address, and wants an OAuth sign-in that it grants at once.

import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const QUESTION = {
  message: "Where should <b>this</b> go?",
  requestedSchema: {
    type: "object",
    properties: {
      place: { type: "string", title: "Place", enum: ["staging", "live"] },
      copies: { type: "integer", title: "Copies", minimum: 1, default: 2 },
      note: { type: "string", title: "Note" },
    },
    required: ["place"],
  },
};

function resultOf({ method, params }) {
  if (method === "tools/list") return { tools: [{ name: "deploy", inputSchema: { type: "object" } }] };
  if (method !== "initialize") return undefined;
  const serverInfo = { name: "test", version: "1" };
  return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
}

function answer(request) {
  const result = resultOf(request);
  return {
    jsonrpc: "2.0",
    id: request.id,
    ...(result ? { result } : { error: { code: -32601, message: "No" } }),
  };
}

async function overStdio() {
  const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
  let call;
  for await (const line of createInterface(process.stdin)) {
    const message = JSON.parse(line);
    if (message.method === "tools/call") {
      call = message.id;
      send({ id: "question", method: "elicitation/create", params: QUESTION });
    } else if (message.id === "question") {
      send({ id: call, result: { content: [{ type: "text", text: JSON.stringify(message.result) }] } });
    } else if (message.id !== undefined) send(answer(message));
  }
}

async function overHttp(request, response) {
  const base = `http://${request.headers.host}`;
  const { pathname, searchParams } = new URL(request.url, base);
  const body = await text(request);
  const json = (value) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));
  if (pathname.startsWith("/.well-known/oauth-protected"))
    return json({ resource: `${base}/mcp`, authorization_servers: [base] });
  if (pathname.startsWith("/.well-known/oauth-auth")) {
    const endpoints = ["authorization", "token", "registration"].map((name) => [
      `${name}_endpoint`,
      `${base}/${name}`,
    ]);
    const supported = { response_types_supported: ["code"], code_challenge_methods_supported: ["S256"] };
    return json({ issuer: base, ...Object.fromEntries(endpoints), ...supported });
  }
  if (pathname === "/registration") return json({ ...JSON.parse(body), client_id: "client" });
  if (pathname === "/token") return json({ access_token: "granted", token_type: "Bearer", expires_in: 3600 });
  if (pathname === "/authorization") {
    const location = `${searchParams.get("redirect_uri")}?code=code&state=${searchParams.get("state")}`;
    return response.writeHead(302, { location }).end();
  }
  if (request.headers.authorization !== "Bearer granted")
    return response.writeHead(401, { "www-authenticate": "Bearer" }).end();
  if (request.method !== "POST") return response.writeHead(405).end();
  const message = JSON.parse(body);
  return message.id === undefined ? response.writeHead(202).end() : json(answer(message));
}

if (process.argv.includes("--http")) {
  const server = createServer(overHttp).listen(0, "127.0.0.1", () =>
    console.log(`http://127.0.0.1:${server.address().port}/mcp`),
  );
} else await overStdio();
