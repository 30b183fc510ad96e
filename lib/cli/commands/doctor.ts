import { existsSync, statfsSync, statSync } from "node:fs";
import { readConfig } from "../../config.ts";
import { isSanchoError, messageOf } from "../../errors.ts";
import { sanchoHome } from "../../home.ts";
import type { Check } from "../../services/checks.ts";
import { withBackend } from "../backend.ts";
import { checkInstalled } from "../check-installed.ts";
import { printResult, table } from "../output.ts";

const LITTLE_ROOM_GIB = 1;

function checkNode(): Check {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  return major > 20 || (major === 20 && minor >= 19)
    ? { name: "node", status: "ok", detail: process.version }
    : { name: "node", status: "fail", detail: `${process.version}; Sancho needs 20.19 or later` };
}

function checkSettings(): Check {
  try {
    const open = readConfig().publicUrl?.startsWith("http:");
    return open
      ? {
          name: "settings",
          status: "warn",
          detail: "SANCHO_PUBLIC_URL is not https, so passwords travel in the open",
        }
      : { name: "settings", status: "ok", detail: "Valid" };
  } catch (error) {
    return { name: "settings", status: "fail", detail: messageOf(error) };
  }
}

function checkFolder(): Check {
  const home = sanchoHome();
  const result = (status: Check["status"], text: string): Check => ({
    name: "folder",
    status,
    detail: `${home} ${text}`,
  });
  if (!existsSync(home)) return result("ok", "is not needed yet");
  const { bavail, bsize } = statfsSync(home);
  const free = (bavail * bsize) / 2 ** 30;
  if (free < LITTLE_ROOM_GIB) return result("warn", `has only ${Math.floor(free * 1024)} MiB free`);
  if (process.platform !== "win32" && statSync(home).mode & 0o077)
    return result("warn", "is open to other users; run chmod 700 on it");
  return result("ok", `has ${Math.floor(free)} GiB free`);
}

async function checkServer(): Promise<Check[]> {
  const name = process.env.SANCHO_URL ? "dashboard" : "database";
  try {
    return await withBackend(async ({ api, remote }) => {
      const { checks } = await api("GET /checks", {});
      return remote ? [{ name: "dashboard", status: "ok" as const, detail: remote.url }, ...checks] : checks;
    });
  } catch (error) {
    return isSanchoError(error) && error.code === "forbidden"
      ? [
          {
            name,
            status: "warn",
            detail: `It answers, but its own checks need an admin's token: ${error.message}`,
          },
        ]
      : [{ name, status: "fail", detail: messageOf(error) }];
  }
}

export async function doctorCommand({ json }: { json?: boolean }): Promise<void> {
  const settings = checkSettings();
  const server = settings.status === "fail" ? [] : await checkServer();
  const checks = [checkNode(), settings, checkFolder(), ...server, ...(await checkInstalled())];
  await printResult(json, checks, () =>
    table(
      ["CHECK", "STATUS", "DETAIL"],
      checks.map(({ name, status, detail }) => [name, status, detail]),
    ),
  );
  if (checks.some((check) => check.status === "fail")) process.exitCode = 1;
}
