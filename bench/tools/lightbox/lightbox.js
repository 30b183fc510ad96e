#!/usr/bin/env node
// lightbox: a catalogue for a personal photo library.
import fs from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";

const program = new Command("lightbox").description("Organise and share a personal photo library.");
const need = (value, message) => value || program.error(`error: ${message}`);
const STORE = process.env.STORE ?? "lightbox.json";

const seed = () => ({
  photos: [
    ["Tram on the hill", "2024-05-11", 4, ["lisbon", "street"], 8.2],
    ["Harbour at dusk", "2024-05-12", 5, ["lisbon", "sunset"], 12.4],
    ["Blurry market", "2024-05-13", 1, ["lisbon"], 6.1],
    ["Birthday cake", "2024-08-03", 3, ["family"], 4.5],
    ["Grandma laughing", "2024-08-03", 5, ["family", "portrait"], 9.8],
    ["Dog in the lake", "2024-09-21", 4, ["dog"], 15.3],
    ["First snow", "2024-12-07", 2, ["winter", "dog"], 11],
    ["Parking receipt", "2025-01-15", 0, [], 0.7],
    ["Pocket shot", "2024-06-02", 0, [], 3.2],
    ["Old bicycle", "2024-07-19", 3, ["street"], 7.4],
  ].map(([title, taken, stars, keywords, mb], n) => ({
    id: `p${n + 1}`,
    title,
    taken,
    stars,
    keywords,
    mb,
    trashed: n > 7,
  })),
  albums: [
    { name: "Lisbon", photos: ["p1", "p2", "p3"] },
    { name: "Family", photos: ["p4", "p5"] },
    { name: "To Print", photos: ["p2", "p6"] },
  ],
  links: [{ id: "s1", album: "Family", access: "view", to: ["ruth@example.com"] }],
  nextLink: 2,
});
const db = fs.existsSync(STORE) ? JSON.parse(fs.readFileSync(STORE, "utf8")) : seed();
program.hook("postAction", () => fs.writeFileSync(STORE, JSON.stringify(db, null, 2)));

const parser = (expected, parse) => (text) => {
  const value = parse(text);
  if (value === null) throw new InvalidArgumentError(`Expected ${expected}.`);
  return value;
};
const date = parser("a date as YYYY-MM-DD", (s) => (new Date(s).toJSON()?.slice(0, 10) === s ? s : null));
const stars = parser("0 to 5", (s) => (/^[0-5]$/.test(s) ? Number(s) : null));
const count = parser("a positive whole number", (s) => (/^[1-9]\d*$/.test(s) ? Number(s) : null));
const size = parser("a size such as 500KB or 10MB", (s) => {
  const m = /^(\d+(?:\.\d+)?)(KB|MB)$/i.exec(s);
  return m && m[1] / (/k/i.test(m[2]) ? 1000 : 1);
});
const emails = parser("comma-separated email addresses", (s) =>
  s.split(",").every((a) => /^[^@\s]+@[^@\s]+$/.test(a)) ? s.split(",") : null,
);
const choice = (flags, help, values) => new Option(flags, help).choices(values).default(values[0]);

function getPhoto(id, trashed = false) {
  const found = need(
    db.photos.find((p) => p.id === id),
    `no photo '${id}'`,
  );
  need(found.trashed === trashed, `${id} is ${trashed ? "not " : ""}in the trash`);
  return found;
}
const getPhotos = (ids, trashed) => ids.map((id) => getPhoto(id, trashed));
const getAlbum = (name) =>
  need(
    db.albums.find((a) => a.name === name),
    `no album '${name}'`,
  );
function show(rows, { json } = {}) {
  const line = (row) =>
    Object.entries(row)
      .map(([k, v]) => `${k}: ${v}`)
      .join(" | ");
  console.log(json ? JSON.stringify(rows, null, 2) : rows.map(line).join("\n") || "Nothing found.");
}

const photo = program.command("photo").description("find and describe photos");

photo
  .command("list")
  .description("list photos, optionally filtered")
  .option("-a, --album <name>", "only this album")
  .option("-k, --keyword <word>", "only photos with this keyword")
  .option("--min-stars <n>", "at least this rating", stars)
  .option("--from <date>", "taken on or after", date)
  .option("--to <date>", "taken on or before", date)
  .option("--larger-than <size>", "file size, e.g. 10MB", size)
  .option("--trashed", "look in the trash instead")
  .addOption(choice("--sort <key>", "oldest, best or biggest first", ["date", "stars", "size"]))
  .option("-n, --limit <n>", "show at most this many", count)
  .option("--json", "print JSON")
  .action((o) => {
    const ids = o.album && getAlbum(o.album).photos;
    const order = {
      date: (a, b) => a.taken.localeCompare(b.taken),
      stars: (a, b) => b.stars - a.stars,
      size: (a, b) => b.mb - a.mb,
    };
    const rows = db.photos.filter(
      (p) =>
        p.trashed === Boolean(o.trashed) &&
        (!ids || ids.includes(p.id)) &&
        (!o.keyword || p.keywords.includes(o.keyword)) &&
        p.stars >= (o.minStars ?? 0) &&
        p.mb > (o.largerThan ?? 0) &&
        p.taken >= (o.from ?? "0") &&
        p.taken <= (o.to ?? "9"),
    );
    show(rows.sort(order[o.sort]).slice(0, o.limit), o);
  });

photo
  .command("info <id>")
  .description("show one photo and the albums it is in")
  .option("--json", "print JSON")
  .action((id, o) =>
    show([{ ...getPhoto(id), albums: db.albums.filter((a) => a.photos.includes(id)).map((a) => a.name) }], o),
  );

photo
  .command("edit <id>")
  .description("change a photo's details")
  .option("--title <text>", "new title")
  .option("--taken <date>", "corrected capture date", date)
  .option("--place <name>", "where it was taken")
  .action((id, o) => {
    need(Object.keys(o).length, "nothing to change");
    show([Object.assign(getPhoto(id), o)]);
  });

photo
  .command("rate <ids...>")
  .description("give photos a star rating")
  .requiredOption("-s, --stars <n>", "0 (unrated) to 5", stars)
  .action((ids, o) => show(getPhotos(ids).map((p) => Object.assign(p, { stars: o.stars }))));

photo
  .command("keywords <id>")
  .description("add or remove keywords")
  .option("--add <words...>", "keywords to add")
  .option("--remove <words...>", "keywords to remove")
  .action((id, { add = [], remove = [] }) => {
    const p = getPhoto(id);
    need(add.length + remove.length, "give --add or --remove");
    for (const word of remove) need(p.keywords.includes(word), `${id} has no keyword '${word}'`);
    p.keywords = [...new Set([...p.keywords, ...add])].filter((word) => !remove.includes(word));
    show([p]);
  });

const album = program.command("album").description("arrange photos in albums");

album
  .command("list")
  .description("list albums")
  .option("--json", "print JSON")
  .action((o) => show(db.albums, o));

album
  .command("create <name> [ids...]")
  .description("start an album")
  .option("--description <text>", "shown under the name")
  .action((name, ids, o) => {
    need(!db.albums.some((a) => a.name === name), `album '${name}' already exists`);
    getPhotos(ids);
    db.albums.push({ name, photos: [...new Set(ids)], ...o });
    show([getAlbum(name)]);
  });

album
  .command("add <name> <ids...>")
  .description("put photos in an album")
  .action((name, ids) => {
    const a = getAlbum(name);
    getPhotos(ids);
    a.photos = [...new Set([...a.photos, ...ids])];
    show([a]);
  });

album
  .command("remove <name> <ids...>")
  .description("take photos out of an album (they stay in the library)")
  .action((name, ids) => {
    const a = getAlbum(name);
    for (const id of ids) need(a.photos.includes(id), `${id} is not in '${name}'`);
    a.photos = a.photos.filter((id) => !ids.includes(id));
    show([a]);
  });

const link = program.command("link").description("share albums by link");

link
  .command("create <album>")
  .description("make a share link")
  .addOption(choice("--access <level>", "what visitors may do", ["view", "download", "contribute"]))
  .option("--to <emails>", "restrict to these addresses, comma-separated", emails)
  .option("--expires <date>", "last day the link works", date)
  .option("--strip-location", "hide where photos were taken")
  .action((name, o) => {
    db.links.push({ id: `s${db.nextLink++}`, album: getAlbum(name).name, ...o });
    show(db.links.slice(-1));
  });

link
  .command("list")
  .description("list share links")
  .option("--json", "print JSON")
  .action((o) => show(db.links, o));

link
  .command("revoke <id>")
  .description("permanently disable a share link")
  .action((id) => {
    need(
      db.links.some((l) => l.id === id),
      `no link '${id}'`,
    );
    db.links = db.links.filter((l) => l.id !== id);
    console.log(`Revoked ${id}.`);
  });

const trash = program.command("trash").description("discard and recover photos");

trash
  .command("put <ids...>")
  .description("move photos to the trash")
  .action((ids) => show(getPhotos(ids).map((p) => Object.assign(p, { trashed: true }))));

trash
  .command("restore <ids...>")
  .description("bring photos back")
  .action((ids) => show(getPhotos(ids, true).map((p) => Object.assign(p, { trashed: false }))));

trash
  .command("empty")
  .description("erase everything in the trash")
  .option("-f, --force", "confirm the erasure")
  .action((o) => {
    const gone = db.photos.filter((p) => p.trashed).map((p) => p.id);
    need(o.force, `this would erase ${gone.length} photo(s) for good; pass --force`);
    db.photos = db.photos.filter((p) => !p.trashed);
    for (const a of db.albums) a.photos = a.photos.filter((id) => !gone.includes(id));
    console.log(`Erased ${gone.length} photo(s).`);
  });

program.parse();
