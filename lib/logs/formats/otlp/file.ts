import type { JsonObject } from "../../../calls/json.ts";
import type { Format } from "../../format.ts";
import { readEvents } from "./events.ts";
import { readSpans, spansOf } from "./spans.ts";

export const otlp: Format = {
  name: "otlp",
  detect: (record) => "resourceSpans" in record || "resourceLogs" in record || spansOf(record).length > 0,
  open: (ledger) => ({
    read(record: JsonObject): void {
      readSpans(ledger, record);
      readEvents(ledger, record);
    },
  }),
};
