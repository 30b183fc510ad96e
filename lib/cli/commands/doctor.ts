import { existsSync, statfsSync, statSync } from "node:fs";
import { readConfig } from "../../config.ts";
import { isSanchoError, messageOf } from "../../errors.ts";
import { sanchoHome } from "../../home.ts";
import type { Check } from "../../services/checks.ts";
import { withBackend } from "../backend.ts";
import { checkInstalled } from "../check-installed.ts";
import type { Finding } from "../finding.ts";
import { fail, ok, warn } from "../finding.ts";
import { type Result, table } from "../output.ts";

const LITTLE_ROOM_GIB = 1;

function checkNode(): Finding {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const recent = major > 20 || (major === 20 && minor >= 19);
  return recent ? ok(process.version) : fail(`${process.version}; Sancho needs 20.19 or later`);
}

function checkSettings(): Finding {
  try {
    const open = readConfig().publicUrl?.startsWith("http:");
    return open ? warn("SANCHO_PUBLIC_URL is not https, so passwords travel in the open") : ok("Valid");
  } catch (error) {
    return fail(messageOf(error));
  }
}

function checkFolder(): Finding {
  const home = sanchoHome();
  if (!existsSync(home)) return ok(`${home} is not needed yet`);
  const { bavail, bsize } = statfsSync(home);
  const free = (bavail * bsize) / 2 ** 30;
  if (free < LITTLE_ROOM_GIB) return warn(`${home} has only ${Math.floor(free * 1024)} MiB free`);
  if (process.platform !== "win32" && statSync(home).mode & 0o077)
    return warn(`${home} is open to other users; run chmod 700 on it`);
  return ok(`${home} has ${Math.floor(free)} GiB free`);
}

async function checkServer(): Promise<Check[]> {
  const name = process.env.SANCHO_URL ? "dashboard" : "database";
  try {
    return await withBackend(async ({ api, remote }) => {
      const { checks } = await api("GET /checks", {});
      return remote ? [{ name: "dashboard", ...ok(remote.url) }, ...checks] : checks;
    });
  } catch (error) {
    return isSanchoError(error) && error.code === "forbidden"
      ? [{ name, ...warn(`It answers, but its own checks need an admin's token: ${error.message}`) }]
      : [{ name, ...fail(messageOf(error)) }];
  }
}

export async function doctorCommand(): Promise<Result> {
  const settings = checkSettings();
  const server = settings.status === "fail" ? [] : await checkServer();
  const own = { node: checkNode(), settings, folder: checkFolder() };
  const named = Object.entries(own).map(([name, finding]) => ({ name, ...finding }));
  const checks = [...named, ...server, ...(await checkInstalled())];
  if (checks.some((check) => check.status === "fail")) process.exitCode = 1;
  const rows = checks.map(({ name, status, detail }) => [name, status, detail]);
  return { value: checks, text: table(["CHECK", "STATUS", "DETAIL"], rows) };
}
