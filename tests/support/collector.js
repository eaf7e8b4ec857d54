// An OTLP/HTTP collector that decodes with OpenTelemetry's own protobuf definitions.

import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import definitions from "@opentelemetry/otlp-transformer/build/src/generated/root.js";
import { onTestFinished } from "vitest";

const { metrics, logs } = definitions.opentelemetry.proto.collector;
const REQUESTS = {
  "/otlp/v1/metrics": metrics.v1.ExportMetricsServiceRequest,
  "/otlp/v1/logs": logs.v1.ExportLogsServiceRequest,
};

const flat = (attributes) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

/** It answers with `status` and `replyHeaders`. With no status, it never answers. */
export async function startCollector() {
  const collector = { status: 200, replyHeaders: {}, tries: 0, bytes: "", points: [], events: [] };
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    collector.tries += 1;
    if (collector.status === 200) take(collector, request, body);
    if (collector.status) response.writeHead(collector.status, collector.replyHeaders).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  collector.origin = `http://127.0.0.1:${server.address().port}`;
  collector.config = { endpoint: `${collector.origin}/otlp/`, headers: { "x-fleet": "of-the-collector" } };
  collector.sum = (name, attributes = {}) =>
    collector.points
      .filter((point) =>
        Object.entries({ name, ...attributes }).every(([key, value]) => point[key] === value),
      )
      .reduce((sum, { value }) => sum + value, 0);
  return collector;
}

function take(collector, { url, headers }, body) {
  const { resourceMetrics = [], resourceLogs = [] } = REQUESTS[url].toObject(REQUESTS[url].decode(body), {
    longs: Number,
  });
  collector.headers = headers;
  collector.bytes += body.toString();
  for (const { resource, scopeMetrics } of resourceMetrics)
    for (const { name, unit, sum } of scopeMetrics.flatMap((scope) => scope.metrics))
      for (const { attributes, asInt, asDouble } of sum.dataPoints)
        collector.points.push({
          name,
          unit,
          value: asInt ?? asDouble,
          attributes: flat(attributes),
          ...flat([...resource.attributes, ...attributes]),
        });
  for (const { scopeLogs } of resourceLogs)
    for (const { eventName, attributes } of scopeLogs.flatMap((scope) => scope.logRecords))
      collector.events.push({ name: eventName, ...flat(attributes) });
}
