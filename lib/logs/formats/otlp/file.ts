import type { JsonObject } from "../../../calls/json.ts";
import type { Format, Reader } from "../../format.ts";
import type { Ledger } from "../../ledger.ts";
import { readEvents } from "./events.ts";
import { spansOf } from "./shapes.ts";
import { SpanReader } from "./spans.ts";

export const otlp: Format = {
  name: "otlp",
  detect: (record) => "resourceSpans" in record || "resourceLogs" in record || spansOf(record).length > 0,
  open(ledger: Ledger): Reader {
    const spans = new SpanReader(ledger);
    return {
      read(record: JsonObject): void {
        readEvents(ledger, record);
        spans.read(record);
      },
      end: () => spans.end(),
    };
  },
};
