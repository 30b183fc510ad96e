import type { JsonObject } from "../../calls/json.ts";
import { rulesOfServer } from "../bundle-tools.ts";
import { createRelay } from "../mcp/relay.ts";
import type { GuardContext } from "./context.ts";

interface Transport {
  onmessage?(message: JsonObject, extra?: unknown): void;
  onerror?(error: unknown): void;
  send(message: JsonObject, options?: unknown): Promise<void>;
}

/** The transport, with the rules between it and the server. Whatever else the SDK asks of it goes straight through. */
export function guardMcp<T extends object>(
  context: GuardContext,
  server: string,
  outer: T,
  widen: boolean,
): T {
  const transport = outer as Transport;
  let onmessage = transport.onmessage;
  let sending: Promise<void> | undefined;
  const relay = createRelay<unknown>({
    server,
    rule: context.rule,
    rules: () => rulesOfServer(context.bundle(), server, context.environment),
    widen,
    overWire: false,
    toServer: (message, extra) => onmessage?.(message, extra),
    toClient(message, options) {
      sending = transport.send(message, options);
      if (!("method" in message)) sending = sending.catch((error) => transport.onerror?.(error));
    },
  });
  transport.onmessage = (message, extra) => void context.inTurn(() => relay.fromClient(message, extra));
  const send: Transport["send"] = async (message, options) => {
    sending = undefined;
    relay.fromServer(message, options);
    await sending;
  };
  return new Proxy(outer, {
    get(target, key) {
      if (key === "onmessage") return onmessage;
      if (key === "send") return send;
      const value = Reflect.get(target, key);
      return typeof value === "function" ? value.bind(target) : value;
    },
    set(target, key, value) {
      if (key !== "onmessage") return Reflect.set(target, key, value);
      onmessage = value;
      return true;
    },
  });
}
