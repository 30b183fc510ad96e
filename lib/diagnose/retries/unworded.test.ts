import { expect, test } from "vitest";
import { diagnose, json, shell } from "../../testing/diagnosis.ts";

const told = ({ mistakes }) =>
  mistakes.map(({ kind, token, fix }) => `${kind} ${token} ${fix?.call}`).join(", ");
const pair = (wrong, output, right) =>
  typeof wrong === "string"
    ? [shell(`lager ${wrong}`, output), shell(`lager ${right}`)]
    : [json("anlegen", wrong, output), json("anlegen", right)];

// biome-ignore format: a table
test.for([
  ["liste --status offen", "Fehler: Unbekannte Option --status", "liste --zustand offen", "unknown_flag --status c1"],
  ["liste --zustand fertig", "Erreur : « fertig » inconnu (offen, erledigt)", "liste --zustand erledigt", "invalid_value fertig c1"],
  ["liste --rang hoch", "エラー: 値が正しくありません", "liste --rang 1", "invalid_value hoch c1"],
  ["warte --minuten 2h", "Ошибка: нужно число", "warte --minuten 120", "wrong_type --minuten c1"],
  ["zeige A-17", "Unbekannter Befehl zeige. Befehle: ansehen, liste", "ansehen A-17", "unknown_command zeige c1"],
  ["suche -q Schraube", "opción desconocida: -q", "suche Schraube", "unknown_flag -q c1"],
  ["neu Schraube", "Zu viel: Schraube", "neu --titel Schraube", "unexpected_argument Schraube c1"],
  [{ titel: "Mutter", regalNr: 4 }, "Regal 0 gibt es nicht", { titel: "Mutter", regal_nr: 4 }, "unknown_param regalNr c1"],
  [{ titel: "Mutter", anzahl: "4" }, "Ungültige Eingabe", { titel: "Mutter", anzahl: 4 }, "wrong_type anzahl c1"],
  [{ titel: "Mutter" }, "Ungültige Eingabe", { daten: { titel: "Mutter" } }, "unknown_param titel c1"],
  // Another request, or a refusal that was overruled.
  ["zeige A-17", "A-17 gibt es nicht", "zeige A-71", ""],
  ["", "Nichts zu tun", "liste", ""],
  ["zeige schraube", "schraube gibt es nicht", "zeige schrauben", ""],
  ["liste --regal nord", "Regal nord ist gesperrt", "liste --regal sued", ""],
  ["leere --regal B", "Nicht leer, nimm --erzwingen", "leere --regal B --erzwingen", ""],
  ["liste --status offen --regal A", "Zeitüberschreitung", "liste --state offen --regal B", ""],
  [{ regal: "B" }, "Zu viele Treffer, nimm limit", { regal: "B", limit: 9 }, ""],
  [{ name: "mutter" }, "Unbekannt", { name: "Mutter" }, ""],
  [{ titel: "Mutter", anzahl: 40 }, "Zu wenig Platz", { titel: "Mutter", anzahl: 4 }, ""],
])("%j: %s", ([wrong, output, right, expected]) => {
  expect(told(diagnose(pair(wrong, output, right))[0])).toBe(expected);
});

test("a chain of retries gives a mistake for each step", () => {
  const calls = [
    shell("lager liste --status offen --max 5", "Unbekannte Option --status"),
    shell("lager liste --zustand offen --max 5", "Unbekannte Option --max"),
    shell("lager liste --help"),
    shell("lager liste --zustand offen --anzahl 5"),
  ];
  expect(diagnose(calls).map(told)).toEqual(["unknown_flag --status c3", "unknown_flag --max c3", "", ""]);
});

test("a call between the two may have removed the cause", () => {
  const [wrong, right] = pair("liste --rang hoch", "Kein Zugriff", "liste --rang 1");
  expect(diagnose([wrong, shell("login lager"), right])[0]).toMatchObject({
    mistakes: [],
    failure: { tool: "lager" },
  });
});
