import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  sign,
  verify,
} from "node:crypto";
import { canonicalJson, isObject } from "../calls/json.ts";
import type { Bundle } from "../runtime/bundle.ts";

/** The 32 raw bytes in base64: short enough for a flag, and what any Ed25519 library takes. */
function rawPublicKey(key: KeyObject): string {
  return key.export({ type: "spki", format: "der" }).subarray(-32).toString("base64");
}

const signedBytes = (bundle: object): Buffer =>
  Buffer.from(canonicalJson({ ...bundle, signature: undefined }));

/** Both in base64: the private key as PKCS #8, the public key raw. */
export function generateSigningKey(): { privateKey: string; publicKey: string } {
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  return {
    privateKey: privateKey.export({ type: "pkcs8", format: "der" }).toString("base64"),
    publicKey: rawPublicKey(publicKey),
  };
}

/** Ed25519 is deterministic, so the same rules and key still give the same bytes. */
export function signBundle(bundle: Bundle, privateKey: string): Bundle {
  const key = createPrivateKey({ key: Buffer.from(privateKey, "base64"), type: "pkcs8", format: "der" });
  const value = sign(null, signedBytes(bundle), key).toString("base64");
  return { ...bundle, signature: { key: rawPublicKey(createPublicKey(key)), value } };
}

/** Takes the bundle as parsed from its file, since rules that this runtime would skip are signed too. */
export function verifyBundle(bundle: unknown, publicKey: string): boolean {
  if (!isObject(bundle) || !isObject(bundle.signature)) return false;
  const { value } = bundle.signature;
  const raw = Buffer.from(publicKey, "base64");
  if (typeof value !== "string" || raw.length !== 32) return false;
  const key = createPublicKey({
    format: "jwk",
    key: { kty: "OKP", crv: "Ed25519", x: raw.toString("base64url") },
  });
  return verify(null, signedBytes(bundle), key, Buffer.from(value, "base64"));
}
