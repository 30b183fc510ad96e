import type { Found } from "./found.ts";
import { isLiteral, isVariable } from "./names.ts";

const MAX_FORMS = 600;
export const SHORTEST = 6;
const DISTINCTIVE = 10;
const LONGEST = 4000;
/** As passwords these are hidden where they are given, but elsewhere they are a program's or a thing's name. */
const STOCK =
  /^(?:postgres(?:ql)?|mariadb|mongodb|rabbitmq|keycloak|grafana|elastic|minio(?:admin)?|docker|ubuntu|vagrant|oracle|airflow|wordpress|root|admin(?:istrator)?|default|example|testing|develop(?:ment)?|local(?:host)?|pass(?:word)?|secret)$/i;

/** The secrets that one session has shown. They are held in memory only. */
export class KnownSecrets {
  /** Each as it may be written, with the secret itself. */
  private readonly forms = new Map<string, string>();
  private readonly limit: number;

  constructor(limit = MAX_FORMS) {
    this.limit = limit;
  }

  get count(): number {
    return this.forms.size;
  }

  get secrets(): string[] {
    return [...new Set(this.forms.values())];
  }

  add(secret = ""): void {
    if (secret.length < SHORTEST || secret.length > LONGEST || this.forms.has(secret)) return;
    if (STOCK.test(secret) || !isLiteral(secret) || (secret.includes("_") && isVariable(secret))) return;
    const decoded = secret.replace(/%([2-7][\dA-F])/gi, (_, hex) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
    const encoded = encodeURIComponent(secret.replace(/\p{Surrogate}/gu, ""));
    const base64 = Buffer.from(secret).toString("base64");
    // What a header or a Kubernetes Secret holds in base64 is soon printed plain.
    const plain = /^(?:[\w.@-]+:)?([!-~]{6,})\n?$/.exec(
      Buffer.from(secret, "base64").toString("latin1"),
    )?.[1];
    if (plain && /^[A-Za-z\d+/]+=*$/.test(secret) && secret.length % 4 === 0 && !STOCK.test(plain))
      this.forms.set(plain, secret);
    for (const form of [secret, decoded, encoded, base64, JSON.stringify(secret).slice(1, -1)])
      if (form.length >= SHORTEST) this.forms.set(form, secret);
    for (const form of this.forms.keys()) {
      if (this.forms.size <= this.limit) break;
      this.forms.delete(form);
    }
  }

  isIn(text: string): boolean {
    for (const form of this.forms.keys()) if (text.includes(form)) return true;
    return false;
  }

  find(text: string, found: Found): void {
    for (const [form, secret] of this.forms) {
      for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + form.length)) {
        // A short one may be a part of another word by chance.
        const around = (text[at - 1] ?? "") + (text[at + form.length] ?? "");
        const isPart = form.length < DISTINCTIVE && /^[a-z\d]+$/.test(form) && /\w/.test(around);
        if (!isPart) found(secret, at, form.length);
      }
    }
  }
}
