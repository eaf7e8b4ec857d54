// Real gateways on loopback, in front of a world's scripted API.

import { once } from "node:events";
import http from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { expect, onTestFinished } from "vitest";
import { bash } from "./api.js";
import { reservePort } from "./ports.js";

export function listening(program, port) {
  const accepts = () =>
    new Promise((resolve) => {
      const socket = connect(port, "127.0.0.1").on("error", () => resolve(false));
      socket.on("connect", () => resolve(socket.destroy()));
    });
  return program.until(accepts, `port ${port}`);
}

/** Each location is a path with the lines to add to its plain `proxy_pass`. Gives the base URL. */
export async function startNginx(world, { locations = { "/": "" }, tls } = {}) {
  const port = await reservePort();
  const folder = world.mkdir(`nginx-${port}`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const location = ([path, lines]) => `location ${path} { proxy_pass ${world.api.url}/; ${lines} }`;
  const config = world.write(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; events {}
     http {
       access_log off; ${temporary.map((name) => `${name}_temp_path ${folder}/${name};`).join(" ")}
       server {
         listen 127.0.0.1:${port} ${tls ? "ssl" : ""}; ${tls ?? ""}
         ${Object.entries(locations).map(location).join("\n")}
       }
     }`,
  );
  await listening(world.daemon("nginx", ["-e", "stderr", "-c", config]), port);
  return `${tls ? "https" : "http"}://127.0.0.1:${port}`;
}

/** Node.js 20 cannot compress with zstd, so this writes a frame with one raw block of at most 128 KiB. */
function zstdFrame(bytes) {
  const header = Buffer.from("28b52ffd0038000000", "hex");
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

/** It compresses every reply, whatever the request accepts. Gives the base URL. */
export async function startCompressingGateway(world, encoding) {
  const compress = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync, zstd: zstdFrame }[
    encoding
  ];
  const server = http.createServer(async (request, response) => {
    const { method, headers } = request;
    const [reply] = await once(
      request.pipe(http.request(world.api.url + request.url, { method, headers })),
      "response",
    );
    const replyHeaders = {
      "content-type": reply.headers["content-type"] ?? "",
      "content-encoding": encoding,
    };
    response.writeHead(reply.statusCode, replyHeaders).end(compress(await buffer(reply)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function doctor(world, env, args = []) {
  const { code, stdout, stderr } = await world.cli(["doctor", "--json", ...args], { env });
  expect(stdout, stderr).not.toBe("");
  const report = JSON.parse(stdout);
  expect(code).toBe(report.finding === "eligible" ? 0 : 1);
  return report;
}

/** Who checks one action of a real session on this route: "server", "fallback" or "nobody". */
export async function checkerOfASession(world, env) {
  await world.api.script("one action", [bash("sh -c 'echo ran >> runs.txt'")]);
  const [runs, billed] = [world.runs(), await world.api.billedChecks()];
  const { code, stderr } = await world.cli(["-p", "one action"], { env });
  expect(code, stderr).toBe(0);
  if (world.runs() === runs) return "nobody";
  return (await world.api.billedChecks()) > billed ? "fallback" : "server";
}
