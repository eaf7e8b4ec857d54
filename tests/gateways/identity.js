// An OpenID provider that signs in whoever comes, as one made-up user.

import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const USER = { sub: "ada", email: "ada@example.com", email_verified: true };

/** Gives the server, which the caller closes, and its URL. */
export async function startIdentityProvider() {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const signIns = new Map();

  function idToken({ client_id, nonce }) {
    const now = Math.floor(Date.now() / 1000);
    const claims = { ...USER, iss: issuer, aud: client_id, nonce, iat: now, exp: now + 3600 };
    const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
    const signed = [{ alg: "RS256", kid: "only" }, claims].map(encode).join(".");
    return `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
  }

  const answers = {
    "/.well-known/openid-configuration": () => ({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/keys`,
      response_types_supported: ["code"],
      id_token_signing_alg_values_supported: ["RS256"],
    }),
    "/keys": () => ({ keys: [{ ...publicKey.export({ format: "jwk" }), kid: "only", alg: "RS256" }] }),
    "/token": (form) => ({
      token_type: "Bearer",
      access_token: "made-up",
      id_token: idToken(signIns.get(form.get("code"))),
    }),
  };

  server.on("request", async (request, reply) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (pathname === "/authorize") {
      const [asked, code] = [Object.fromEntries(searchParams), randomUUID()];
      signIns.set(code, asked);
      const location = `${asked.redirect_uri}?${new URLSearchParams({ code, state: asked.state })}`;
      return reply.writeHead(302, { location }).end();
    }
    const answer = answers[pathname]?.(new URLSearchParams(await text(request)));
    reply.writeHead(answer ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });
  return { server, issuer };
}
