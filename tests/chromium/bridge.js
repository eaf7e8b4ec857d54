// Stands in for `holdpoint-window`: it serves the built page at Windows' addresses, under the real content security
// policy, and passes its calls to the real service.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { Client, ROOT } from "../support/index.js";

export const PAGE = "http://tauri.localhost";
const TYPES = { ".js": "text/javascript", ".css": "text/css", ".html": "text/html" };
const { csp } = JSON.parse(readFileSync(join(ROOT, "tauri.conf.json"))).app.security;
const POLICY = Object.entries(csp)
  .map((rule) => rule.join(" "))
  .join("; ");

/** Runs in the page, before its own script. */
function internals() {
  const subscribe = ({ channel }) =>
    new Promise((onopen) => {
      const onmessage = ({ data }) => channel.onmessage([JSON.parse(data)]);
      Object.assign(new EventSource("http://ipc.localhost/events"), { onopen, onmessage });
    });
  const ask = async (command, args) => {
    const reply = await fetch(`http://ipc.localhost/${command}`, {
      method: "POST",
      body: JSON.stringify(args),
    });
    const { output, problem } = await reply.json();
    return problem ? Promise.reject(problem) : output;
  };
  window.__TAURI_INTERNALS__ = {
    transformCallback: () => 0,
    invoke: (command, args) => (command === "subscribe" ? subscribe(args) : ask(command, args)),
  };
}

export async function startBridge(world) {
  let events;
  const tell = (event) => events?.write(`data: ${JSON.stringify(event)}\n\n`);
  const client = new Client(world, { onEvent: tell, hello: { window: "local" } });
  const commands = {
    "/call": ({ name, input }) => client.try(name, input),
    "/system_language": () => ({ output: world.env.LANGUAGE }),
    "/ssh_hosts": () => ({ output: [] }),
    "/set_zoom": () => ({ output: null }),
    "/copied_files": () => ({ output: [] }),
  };

  const answer = async (request, response) => {
    response.setHeader("access-control-allow-origin", PAGE);
    if (request.url !== "/events")
      return response.end(JSON.stringify(await commands[request.url](await json(request))));
    events = response.writeHead(200, { "content-type": "text/event-stream" });
    tell({ kind: "link", link: { host: null, state: { kind: "up" }, question: null } });
  };
  const server = createServer((request, response) =>
    (request.headers.host === "ipc.localhost" ? answer : serveFile)(request, response),
  );
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { client, port: server.address().port };
}

function serveFile({ url }, response) {
  const send = (name, content) =>
    response
      .writeHead(200, { "content-type": TYPES[extname(name)] ?? "", "content-security-policy": POLICY })
      .end(content);
  const file = join(ROOT, "ui/dist", url === "/" ? "index.html" : url);
  if (url === "/internals.js") send(url, `(${internals})()`);
  else if (url === "/")
    send(file, readFileSync(file, "utf8").replace("<script", '<script src="/internals.js"></script>$&'));
  else if (existsSync(file)) send(file, readFileSync(file));
  else response.writeHead(204).end();
}
