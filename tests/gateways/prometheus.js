// A real Prometheus, which scrapes a stand-in for the OpenTelemetry collector's `prometheus` exporter.

import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { reservePort } from "../support/ports.js";

const underscored = (name) => name.replaceAll(/\W/g, "_");

/** The exporter's default translation: a unit in braces is left out, and a counter ends in `_total`. */
function seriesOf(point) {
  const name = [underscored(point.name), ...(point.unit.startsWith("{") ? [] : [point.unit]), "total"].join(
    "_",
  );
  const labels = {
    ...point.attributes,
    job: point["service.name"],
    instance: point["service.instance.id"] ?? "",
  };
  const pairs = Object.entries(labels).map(
    ([key, value]) => `${underscored(key)}=${JSON.stringify(String(value))}`,
  );
  return `${name}{${pairs.join(",")}}`;
}

/** The exporter adds up the deltas of each series, and exposes the sum until the series has been idle for five minutes. */
async function startExporter(collector) {
  const exporter = { scrapes: 0, expired: 0 };
  const server = createServer((_, response) => {
    const sums = new Map();
    for (const point of collector.points.slice(exporter.expired))
      sums.set(seriesOf(point), (sums.get(seriesOf(point)) ?? 0) + point.value);
    exporter.scrapes += 1;
    response.end([...sums].map(([series, sum]) => `${series} ${sum}\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(exporter, { address: `127.0.0.1:${server.address().port}` });
}

export async function startPrometheus(world, collector) {
  const [exporter, port] = [await startExporter(collector), await reservePort()];
  const job = {
    job_name: "collector",
    scrape_interval: "200ms",
    static_configs: [{ targets: [exporter.address] }],
  };
  const config = world.write(join(world.root, "prometheus.yml"), JSON.stringify({ scrape_configs: [job] }));
  const program = world.daemon("prometheus", [
    `--config.file=${config}`,
    `--storage.tsdb.path=${world.mkdir("prometheus")}`,
    `--web.listen-address=127.0.0.1:${port}`,
  ]);
  // When a second scrape begins, the first one is stored.
  const scraped = (before = exporter.scrapes) =>
    program.until(() => exporter.scrapes > before + 2, "a scrape");

  return {
    /** Does what five idle minutes or a restart of the collector do: it forgets every series. */
    async expireSeries() {
      await scraped();
      exporter.expired = collector.points.length;
      await scraped();
    },
    /** Gives the labels and the `value` of each row. */
    async query(query) {
      await scraped();
      const reply = await fetch(`http://127.0.0.1:${port}/api/v1/query?${new URLSearchParams({ query })}`);
      const { status, error, data } = await reply.json();
      expect(status, error).toBe("success");
      return data.result.map(({ metric, value }) => ({ ...metric, value: Number(value[1]) }));
    },
  };
}
