import { readCatalog } from "../services/settings/catalog.ts";
import { query } from "./query.ts";

/** The public half of the key that signs bundles. */
export const signingKey = query(async (db): Promise<string> => (await readCatalog(db)).publicKey);
