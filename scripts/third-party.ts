// The notices and the SBOM of what a build holds of other packages. An audit of `dependencies` sees none of it.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { packagePath } from "../lib/package-root.ts";
import own from "../package.json" with { type: "json" };

interface Library {
  name: string;
  /** Next strips it from the libraries that it carries. */
  version?: string;
  license?: string;
  /** The package that carries it, if it is no npm dependency itself. */
  within?: string;
  notice: string;
}

/** The sources of which an esbuild bundle kept something. */
export const inlinedBy = ({ outputs }: Metafile): string[] =>
  Object.values(outputs).flatMap(({ inputs }) =>
    Object.entries(inputs).flatMap(([file, { bytesInOutput }]) => (bytesInOutput > 0 ? file : [])),
  );

interface SourceMap {
  sources?: string[];
  sections?: { map: SourceMap }[];
}

const sourcesOf = ({ sources = [], sections = [] }: SourceMap): string[] => [
  ...sources.map(decodeURIComponent),
  ...sections.flatMap(({ map }) => sourcesOf(map)),
];

export const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file));

/** The sources that the source maps in a folder name. */
export const mappedIn = (folder: string): string[] =>
  filesIn(folder)
    .filter((file) => file.endsWith(".map"))
    .flatMap((file) => sourcesOf(JSON.parse(readFileSync(file, "utf8"))));

/** The installed packages that a file lies in, outermost first. */
function foldersOf(file: string): string[] {
  const path = file.replaceAll("\\", "/").replace(/^.*?(?=node_modules\/)/, "");
  return [...path.matchAll(/(?:node_modules|dist\/compiled)\/(?:@[^/]+\/)?[^/]+/g)].map((found) =>
    path.slice(0, found.index + found[0].length),
  );
}

function libraryAt(folder: string): Library[] {
  const read = (name: string): string => readFileSync(packagePath(folder, name), "utf8");
  if (!existsSync(packagePath(folder, "package.json"))) return [];
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const within = /node_modules\/(.+)\/dist\/compiled\//.exec(folder)?.[1];
  const texts = readdirSync(packagePath(folder), { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name))
    .map((file) => read(file.name).trim());
  const by = author ? ` Its author is ${author.name ?? author}.` : "";
  const notice = texts.join("\n\n") || `The package holds no licence text.${by}`;
  return name
    ? [{ name: name.replace(/-builtin$/, ""), version, license: license?.type ?? license, within, notice }]
    : [];
}

const titleOf = ({ name, version, within }: Library): string =>
  [name, version, within && `in ${within}`].filter(Boolean).join(" ");

function componentOf(library: Library): object {
  const { name, version, license } = library;
  return {
    type: "library",
    "bom-ref": titleOf(library),
    name,
    version,
    purl: `pkg:npm/${name.replace("@", "%40")}${version ? `@${version}` : ""}`,
    licenses: license ? [{ expression: license }] : undefined,
  };
}

/** Writes THIRD-PARTY-NOTICES.txt and sbom.cdx.json (CycloneDX) for the packages that these files belong to. */
export function writeThirdParty(outdir: string, name: string, files: string[]): void {
  const found = [...new Set(files.flatMap(foldersOf))].flatMap(libraryAt);
  const libraries = [...new Map(found.map((library) => [titleOf(library), library])).values()];
  libraries.sort((a, b) => titleOf(a).localeCompare(titleOf(b), "en"));
  const notices = libraries.map(
    (library) => `${titleOf(library)} (${library.license ?? "no licence declared"})\n\n${library.notice}\n`,
  );
  const head = `${name} ${own.version} includes the following software, each under its own licence.\n`;
  writeFileSync(join(outdir, "THIRD-PARTY-NOTICES.txt"), [head, ...notices].join(`\n${"-".repeat(80)}\n`));
  const sbom = {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    version: 1,
    metadata: { component: { type: "application", "bom-ref": name, name, version: own.version } },
    components: libraries.map(componentOf),
    dependencies: [{ ref: name, dependsOn: libraries.map(titleOf) }],
  };
  writeFileSync(join(outdir, "sbom.cdx.json"), `${JSON.stringify(sbom, null, 2)}\n`);
}
